#include "replay.h"

#include "entity_names.h"
#include "rule_book.h"
#include "travel.h"

#include <tilestep/geometry/text.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {
namespace {

/// The error's place is a key of `given`. `entity` is absent if it has only items.
Result<> applyToWorld(WorldState& world, const Simulation& simulation, const EntityNames& names,
                      std::optional<int> entity, const PartialState& given)
{
    const RuleBook& book = simulation.ruleBook();
    const auto noSuch = [](const char* key, const char* what, const auto& name) {
        return Error{.place = key, .cause = concat("the level has no ", what, " \"", name, "\"")};
    };
    for (const auto& [name, count] : given.items) {
        const auto item = book.findItem(name);
        if (!item)
            return noSuch("", "rule that names the item", name);
        world.items[*item] = count;
    }
    if (!given.checkpoint.empty()) {
        world.checkpoint = names.here(given.checkpoint).value_or(-1);
        world.elsewhere.checkpoint = world.checkpoint < 0 ? names.inProject(given.checkpoint) : std::nullopt;
        if (world.checkpoint < 0 && !world.elsewhere.checkpoint)
            return noSuch(".checkpoint", "entity named", given.checkpoint);
    }
    for (const Object::Member& member : given.set) {
        const auto change = static_cast<int>(std::ranges::find(book.changes(), member) - book.changes().begin());
        if (change == std::ssize(book.changes()) || !book.suits(change, *simulation.actors()[*entity].type))
            return noSuch(".set", "rule that gives it that value of", member.first);
        book.tune(world.tunings, {*entity, change});
    }
    for (const auto& [rule, age] : given.timers) {
        if (rule < 0 || rule >= std::ssize(book.rulesOf(*entity)))
            return noSuch(".timers", "rule of this entity with the number", rule);
        world.timers.push_back({*entity, rule, age});
    }
    for (const auto& [name, isStomp] : given.touches) {
        if (!names.here(name))
            return noSuch(".touches", "entity named", name);
        world.touches.push_back({*entity, *names.here(name), isStomp});
    }
    return {};
}

/// Whether it says only what lasts of an entity while the player is in another room.
bool isAboutWhatLasts(const PartialState& given)
{
    return given == PartialState{.present = given.present, .timers = given.timers};
}

Result<> applyElsewhere(State& state, const Simulation& simulation, EntityId id, const PartialState& given)
{
    if (!isAboutWhatLasts(given))
        return Error{.cause = "it is in another room than the player, so only `present` and `timers` can be given"};
    if (given.present)
        setPresent(simulation, state, id, *given.present);
    const std::vector<TouchRule>& rules = (*simulation.project())[id].onTouch;
    for (const auto& [rule, age] : given.timers) {
        if (rule < 0 || rule >= std::ssize(rules) || age >= rules[rule].after + rules[rule].back)
            return Error{.place = ".timers", .cause = concat("its rule ", rule, " has no timer that runs so long")};
        state.world.elsewhere.timers.push_back({id, rule, age});
    }
    return {};
}

/// The simulation of the room in which `start` puts the player.
Result<Simulation> roomOfStart(const Simulation& simulation, const PartialStates& start)
{
    const auto given = std::ranges::find_if(start, [](const auto& entry) { return !entry.second.level.empty(); });
    if (given == start.end())
        return simulation;
    const auto room = simulation.spansRooms() ? simulation.project()->findRoom(given->second.level) : std::nullopt;
    if (room && !(*simulation.project())[*room].failure)
        return simulation.inRoom(*room);
    return Error{.place = concat("start.", given->first, ".level"),
                 .cause = room                   ? concat("the room \"", given->second.level, "\" could not be read")
                          : simulation.project() ? concat("the project has no room named \"", given->second.level, "\"")
                                                 : "this replay is for a project, not for a level alone"};
}

void addUnmetItems(std::vector<std::string>& unmet, const Items& expected, const Items& held)
{
    for (const auto& [name, count] : expected) {
        if (const int actual = held.contains(name) ? held.at(name) : 0; actual != count)
            unmet.push_back(concat("items.", name, ": expected ", count, ", got ", actual));
    }
}

} // namespace

void addWorld(PartialStates& states, const Simulation& anyRoom, const State& state)
{
    const Simulation simulation = anyRoom.in(state);
    const auto nameOfEntity = [&](int entity) { return simulation.actors()[entity].entity->name; };
    const WorldState& world = state.world;
    for (int entity = 0; entity < std::ssize(state.entities); ++entity) {
        if (state.entities[entity].present != simulation.actors()[entity].entity->present)
            states[nameOfEntity(entity)].present = state.entities[entity].present;
    }
    if (Items held = simulation.itemsIn(state); !held.empty())
        states[std::string(kItemsKey)].items = std::move(held);
    if (world.checkpoint >= 0)
        states[nameOfEntity(simulation.mainEntity().value_or(world.checkpoint))].checkpoint =
            nameOfEntity(world.checkpoint);
    for (const auto [player, change] : world.tunings) {
        const auto& [field, value] = simulation.ruleBook().changes()[change];
        states[nameOfEntity(player)].set.set(field, value);
    }
    for (const auto [entity, rule, age] : world.timers)
        states[nameOfEntity(entity)].timers[rule] = age;
    for (const auto [player, entity, isStomp] : world.touches)
        states[nameOfEntity(player)].touches[nameOfEntity(entity)] = isStomp;
    if (!simulation.spansRooms())
        return;

    const Project& project = *simulation.project();
    states[nameOfEntity(0)].level = project[world.level].name;
    for (const EntityId id : world.elsewhere.flipped)
        states[project.nameOf(id)].present = !project[id].present;
    for (const auto [id, rule, age] : world.elsewhere.timers)
        states[project.nameOf(id)].timers[rule] = age;
    if (world.elsewhere.checkpoint)
        states[nameOfEntity(0)].checkpoint = project.nameOf(*world.elsewhere.checkpoint);
}

PartialStates outcomeOf(const Simulation& simulation, const State& state, int entity)
{
    const Simulation room = simulation.in(state);
    PartialStates states{{room.actors()[entity].entity->name, PartialState::outcome(state.entities[entity])}};
    if (room.spansRooms())
        states[room.actors().front().entity->name].level = (*room.project())[room.room()].name;
    return states;
}

PartialState PartialState::whole(const EntityState& state, const ControllerType& type)
{
    PartialState result{state.position.x, state.position.y, state.velocity.x, state.velocity.y,
                        state.contacts,   state.alive,      state.facesLeft,  state.drawOffset};
    for (std::size_t slot = 0; slot < type.memory.size(); ++slot)
        result.memory[type.memory[slot]] = state.memory[slot];
    if (state.boost != Vec2{})
        result.boost = state.boost;
    return result;
}

PartialState PartialState::outcome(const EntityState& state)
{
    return {.x = state.position.x, .y = state.position.y, .contacts = state.contacts};
}

Result<State> startState(const Simulation& anyRoom, const PartialStates& start)
{
    const auto room = roomOfStart(anyRoom, start);
    if (!room)
        return room.error();
    const Simulation& simulation = *room;
    State result = simulation.start();
    if (start.empty())
        return result;
    const EntityNames names(simulation);
    for (const auto& [name, given] : start) {
        const auto found = names.here(name);
        if (const auto away = found ? std::nullopt : names.inProject(name)) {
            if (const auto applied = applyElsewhere(result, simulation, *away, given); !applied)
                return Error{.place = "start." + name + applied.error().place, .cause = applied.error().cause};
            continue;
        }
        if (!found && (name != kItemsKey || !given.hasOnlyItems()))
            return Error{.place = "start." + name, .cause = concat("the level has no entity named \"", name, "\"")};
        if (const auto applied = applyToWorld(result.world, simulation, names, found, given); !applied)
            return Error{.place = "start." + name + applied.error().place, .cause = applied.error().cause};
        if (!found)
            continue;

        EntityState& state = result.entities[*found];
        state.position = {given.x.value_or(state.position.x), given.y.value_or(state.position.y)};
        state.velocity = {given.vx.value_or(state.velocity.x), given.vy.value_or(state.velocity.y)};
        state.contacts = given.contacts.value_or(state.contacts);
        state.alive = given.alive.value_or(state.alive);
        state.facesLeft = given.facesLeft.value_or(state.facesLeft);
        state.drawOffset = given.drawOffset.value_or(state.drawOffset);
        state.boost = given.boost.value_or(state.boost);
        state.present = given.present.value_or(state.present);

        const ControllerType& type = *simulation.actors()[*found].type;
        for (const auto& [slotName, value] : given.memory) {
            const auto slot = std::ranges::find(type.memory, slotName);
            if (slot == type.memory.end())
                return Error{.place = concat("start.", name, ".memory"),
                             .cause = concat("the ", type.name, " controller keeps no \"", slotName, "\"")};
            state.memory[slot - type.memory.begin()] = value;
        }
    }
    return result;
}

std::vector<std::string> unmetExpectations(const Simulation& anyRoom, const State& state, const PartialStates& expect)
{
    constexpr double kTolerance = 1e-6;
    const Simulation simulation = anyRoom.in(state);
    const EntityNames names(simulation);
    PartialStates world;
    addWorld(world, simulation, state);
    const auto isCheckpoint = [&](const std::string& name) {
        return state.world.checkpoint >= 0
                   ? names.here(name) == state.world.checkpoint
                   : state.world.elsewhere.checkpoint && names.inProject(name) == state.world.elsewhere.checkpoint;
    };
    const std::string room = simulation.project() ? (*simulation.project())[simulation.room()].name : "";
    std::vector<std::string> unmet;
    for (const auto& entry : expect) {
        const std::string& name = entry.first;
        const PartialState& wanted = entry.second;
        addUnmetItems(unmet, wanted.items, simulation.itemsIn(state));
        if (!wanted.level.empty() && wanted.level != room) {
            unmet.push_back(
                concat(name, ".level: expected ", wanted.level, ", got ", room.empty() ? "a level alone" : room));
            continue;
        }
        const auto index = names.here(name);
        if (const auto away = index ? std::nullopt : names.inProject(name)) {
            const bool present = isPresent(simulation, state, *away);
            if (!isAboutWhatLasts(wanted))
                unmet.push_back(concat(name, ": it is not in ", room, ", where the player is"));
            else if (wanted.present.value_or(present) != present)
                unmet.push_back(
                    concat(name, ".present: expected ", Value(!present).summary(), ", got ", Value(present).summary()));
            else if (!wanted.timers.empty() && wanted.timers != world[simulation.project()->nameOf(*away)].timers)
                unmet.push_back(concat(name, ": its timers are not as expected"));
            continue;
        }
        if (!index) {
            if (name != kItemsKey || !wanted.hasOnlyItems())
                unmet.push_back(concat(name, ": the level has no entity of this name"));
            continue;
        }

        const auto compare = [&]<typename T>(std::string_view field, const std::optional<T>& expected,
                                             const std::optional<T>& actual) {
            if (!expected)
                return;
            const auto miss = [&](const std::string& expectedText, const std::string& actualText) {
                unmet.push_back(concat(name, ".", field, ": expected ", expectedText, ", got ", actualText));
            };
            if constexpr (std::is_same_v<T, double>) {
                if (!actual)
                    miss(roundedText(*expected, 7), "nothing");
                else if (std::abs(*expected - *actual) > kTolerance)
                    miss(roundedText(*expected, 7),
                         concat(roundedText(*actual, 7), " (", signedText(*actual - *expected, 7), ")"));
            } else if constexpr (std::is_same_v<T, bool>) {
                if (expected != actual)
                    miss(Value(*expected).summary(), Value(*actual).summary());
            } else if (expected != actual) {
                miss(textOf(*expected), textOf(*actual));
            }
        };
        const PartialState actual = PartialState::whole(state.entities[*index], *simulation.actors()[*index].type);
        compare("x", wanted.x, actual.x);
        compare("y", wanted.y, actual.y);
        compare("vx", wanted.vx, actual.vx);
        compare("vy", wanted.vy, actual.vy);
        compare("contacts", wanted.contacts, actual.contacts);
        compare("alive", wanted.alive, actual.alive);
        compare("faces_left", wanted.facesLeft, actual.facesLeft);
        compare("draw_offset", wanted.drawOffset, actual.drawOffset);
        compare("boost", wanted.boost, std::optional(state.entities[*index].boost));
        compare("present", wanted.present, std::optional(state.entities[*index].present));
        if (const PartialState& own = world[simulation.actors()[*index].entity->name];
            (!wanted.checkpoint.empty() && !isCheckpoint(wanted.checkpoint))
            || (!wanted.set.empty() && wanted.set != own.set) || (!wanted.timers.empty() && wanted.timers != own.timers)
            || (!wanted.touches.empty() && wanted.touches != own.touches))
            unmet.push_back(concat(name, ": its checkpoint, set, timers or touches are not as expected"));
        for (const auto& [slot, value] : wanted.memory)
            compare(slot, std::optional(value),
                    actual.memory.contains(slot) ? std::optional(actual.memory.at(slot)) : std::nullopt);
    }
    return unmet;
}

} // namespace tilestep
