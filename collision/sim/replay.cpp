#include "replay.h"

#include <tilestep/geometry/text.h>
#include <tilestep/trace/sentences.h>
#include <tilestep/world/entity_index.h>

namespace tilestep {

PartialState PartialState::whole(const EntityState& state, const ControllerType& type)
{
    PartialState result{state.position.x, state.position.y, state.velocity.x, state.velocity.y,
                        state.contacts,   state.alive,      state.facesLeft,  state.drawOffset};
    for (std::size_t slot = 0; slot < type.memory.size(); ++slot)
        result.memory[type.memory[slot]] = state.memory[slot];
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
        if (!found)
            return Error{.place = "start." + name, .cause = concat("the level has no entity named \"", name, "\"")};

        EntityState& state = result.entities[*found];
        state.position = {given.x.value_or(state.position.x), given.y.value_or(state.position.y)};
        state.velocity = {given.vx.value_or(state.velocity.x), given.vy.value_or(state.velocity.y)};
        state.contacts = given.contacts.value_or(state.contacts);
        state.alive = given.alive.value_or(state.alive);
        state.facesLeft = given.facesLeft.value_or(state.facesLeft);
        state.drawOffset = given.drawOffset.value_or(state.drawOffset);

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
    std::vector<std::string> unmet;
    for (const auto& entry : expect) {
        const std::string& name = entry.first;
        const PartialState& wanted = entry.second;
        const auto index = indices.find(name);
        if (!index) {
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
        for (const auto& [slot, value] : wanted.memory)
            compare(slot, std::optional(value),
                    actual.memory.contains(slot) ? std::optional(actual.memory.at(slot)) : std::nullopt);
    }
    return unmet;
}

} // namespace tilestep
