#include "replay.h"

#include "rule_book.h"

#include <tilestep/geometry/text.h>
#include <tilestep/trace/sentences.h>
#include <tilestep/world/entity_index.h>

namespace tilestep {
namespace {

/// The error's place is a key of `given`. `entity` is absent if it has only items.
Result<> applyToWorld(WorldState& world, const Simulation& simulation, const EntityIndex& indices,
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
        if (!indices.find(given.checkpoint))
            return noSuch(".checkpoint", "entity named", given.checkpoint);
        world.checkpoint = *indices.find(given.checkpoint);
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
        if (!indices.find(name))
            return noSuch(".touches", "entity named", name);
        world.touches.push_back({*entity, *indices.find(name), isStomp});
    }
    return {};
}

void addUnmetItems(std::vector<std::string>& unmet, const Items& expected, const Items& held)
{
    for (const auto& [name, count] : expected) {
        if (const int actual = held.contains(name) ? held.at(name) : 0; actual != count)
            unmet.push_back(concat("items.", name, ": expected ", count, ", got ", actual));
    }
}

} // namespace

void addWorld(PartialStates& states, const Simulation& simulation, const State& state)
{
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

Result<State> startState(const Simulation& simulation, const PartialStates& start)
{
    State result = simulation.start();
    if (start.empty())
        return result;
    const EntityIndex indices(simulation.level());
    for (const auto& [name, given] : start) {
        const auto found = indices.find(name);
        if (!found && (name != kItemsKey || !given.hasOnlyItems()))
            return Error{.place = "start." + name, .cause = concat("the level has no entity named \"", name, "\"")};
        if (const auto applied = applyToWorld(result.world, simulation, indices, found, given); !applied)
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

std::vector<std::string> unmetExpectations(const Simulation& simulation, const State& state,
                                           const PartialStates& expect)
{
    constexpr double kTolerance = 1e-6;
    const EntityIndex indices(simulation.level());
    PartialStates world;
    addWorld(world, simulation, state);
    const std::string checkpoint =
        state.world.checkpoint < 0 ? "" : simulation.actors()[state.world.checkpoint].entity->name;
    std::vector<std::string> unmet;
    for (const auto& entry : expect) {
        const std::string& name = entry.first;
        const PartialState& wanted = entry.second;
        addUnmetItems(unmet, wanted.items, simulation.itemsIn(state));
        const auto index = indices.find(name);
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
        if (const PartialState& own = world[name]; (!wanted.checkpoint.empty() && wanted.checkpoint != checkpoint)
                                                   || (!wanted.set.empty() && wanted.set != own.set)
                                                   || (!wanted.timers.empty() && wanted.timers != own.timers)
                                                   || (!wanted.touches.empty() && wanted.touches != own.touches))
            unmet.push_back(concat(name, ": its checkpoint, set, timers or touches are not as expected"));
        for (const auto& [slot, value] : wanted.memory)
            compare(slot, std::optional(value),
                    actual.memory.contains(slot) ? std::optional(actual.memory.at(slot)) : std::nullopt);
    }
    return unmet;
}

} // namespace tilestep
