#include "take_start.h"

#include <tilestep/sim/entity_names.h>
#include <tilestep/sim/rule_book.h>
#include <tilestep/sim/travel.h>

namespace tilestep {
namespace {

void dropLostItems(Items& items, const RuleBook& book)
{
    std::erase_if(items, [&](const auto& item) { return !book.findItem(item.first); });
}

/// Drops what an entity's start says of rules and entities that the level does not have.
void dropLostWorld(PartialState& state, const Simulation& simulation, const EntityNames& entities, int entity)
{
    const RuleBook& book = simulation.ruleBook();
    dropLostItems(state.items, book);
    if (!entities.here(state.checkpoint) && !entities.inProject(state.checkpoint))
        state.checkpoint.clear();
    std::erase_if(state.touches, [&](const auto& touch) { return !entities.here(touch.first); });
    std::erase_if(state.timers, [rules = book.rulesOf(entity)](const auto& timer) {
        const auto& [index, age] = timer;
        return index < 0 || index >= std::ssize(rules) || !rules[index].changesPresence()
               || age >= rules[index].written->after + rules[index].written->back;
    });
    for (const Object::Member& member : Object(state.set)) {
        const auto change = std::ranges::find(book.changes(), member);
        if (change == book.changes().end()
            || !book.suits(static_cast<int>(change - book.changes().begin()), *simulation.actors()[entity].type))
            state.set.erase(member.first);
    }
}

} // namespace

PartialStates startWithin(const Simulation& anyRoom, PartialStates start)
{
    PartialStates kept;
    if (start.empty())
        return kept;
    const Project* project = anyRoom.project();
    int room = project ? project->start : 0;
    for (const auto& [name, state] : start) {
        if (state.level.empty())
            continue;
        const auto named = anyRoom.spansRooms() ? project->findRoom(state.level) : std::nullopt;
        if (!named || (*project)[*named].failure)
            return kept;
        room = *named;
    }
    const Simulation simulation = anyRoom.inRoom(room);
    const EntityNames entities(simulation);
    for (int index = 0; index < std::ssize(simulation.actors()); ++index) {
        const Simulation::Actor& actor = simulation.actors()[index];
        auto entry = start.extract(actor.entity->name);
        if (!entry)
            continue;
        std::erase_if(entry.mapped().memory,
                      [&](const auto& slot) { return std::ranges::count(actor.type->memory, slot.first) == 0; });
        dropLostWorld(entry.mapped(), simulation, entities, index);
        kept.insert(std::move(entry));
    }
    if (auto entry = start.extract(std::string(kItemsKey))) {
        dropLostItems(entry.mapped().items, simulation.ruleBook());
        if (!entry.mapped().items.empty())
            kept[entry.key()].items = entry.mapped().items;
    }
    // What is left may be of other rooms.
    for (const auto& entry : project ? start : PartialStates()) {
        if (entry.second.level.empty() && startState(simulation, {entry}))
            kept.insert(entry);
    }
    if (project && room != project->start)
        kept[simulation.actors().front().entity->name].level = (*project)[room].name;
    return kept;
}

PartialStates carriedOver(const FrameSource& source, const Simulation& simulation, const State& state,
                          const Level& level)
{
    std::unordered_map<std::string_view, const Entity*> byName;
    for (int index = 0; index < level.entities.size(); ++index)
        byName[level.entities[index].name] = &level.entities[index];

    PartialStates states;
    for (std::size_t index = 0; index < state.entities.size(); ++index) {
        const Simulation::Actor& actor = simulation.actors()[index];
        const Entity* kept = actor.controller ? byName[actor.entity->name] : nullptr;
        if (kept && kept->box == actor.entity->box
            && (kept->controller == actor.entity->controller || actor.type->name == source.name()))
            states[kept->name] = PartialState::whole(state.entities[index], *actor.type);
    }
    addWorld(states, simulation, state);
    return states;
}

PartialStates carriedOver(const FrameSource& source, const Simulation& simulation, const State& state,
                          const Project& project)
{
    const auto room =
        simulation.project() ? project.findRoom((*simulation.project())[state.world.level].name) : std::nullopt;
    if (!room)
        return {};
    const Simulation edited = Simulation::ofProject(project, simulation.fps(), source.rules())->inRoom(*room);
    return carriedOver(source, simulation.in(state), state, edited.level());
}

PartialStates startInRoom(const Simulation& simulation, State state, int room)
{
    leaveRoom(simulation.in(state), state);
    enterRoom(simulation.inRoom(room), state);
    PartialStates start;
    addWorld(start, simulation, state);
    return start;
}

} // namespace tilestep
