#include "take_start.h"

#include <tilestep/sim/rule_book.h>
#include <tilestep/world/entity_index.h>

namespace tilestep {
namespace {

void dropLostItems(Items& items, const RuleBook& book)
{
    std::erase_if(items, [&](const auto& item) { return !book.findItem(item.first); });
}

/// Drops what an entity's start says of rules and entities that the level does not have.
void dropLostWorld(PartialState& state, const Simulation& simulation, const EntityIndex& entities, int entity)
{
    const RuleBook& book = simulation.ruleBook();
    dropLostItems(state.items, book);
    if (!entities.find(state.checkpoint))
        state.checkpoint.clear();
    std::erase_if(state.touches, [&](const auto& touch) { return !entities.find(touch.first); });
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

PartialStates startWithin(const Simulation& simulation, PartialStates start)
{
    PartialStates kept;
    if (start.empty())
        return kept;
    const EntityIndex entities(simulation.level());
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

} // namespace tilestep
