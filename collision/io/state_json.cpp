#include "state_json.h"

#include "rule_json.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

constexpr std::array kStateNumbers{std::pair{"x", &PartialState::x}, std::pair{"y", &PartialState::y},
                                   std::pair{"vx", &PartialState::vx}, std::pair{"vy", &PartialState::vy}};
constexpr std::array kStateFlags{std::pair{"alive", &PartialState::alive},
                                 std::pair{"faces_left", &PartialState::facesLeft},
                                 std::pair{"present", &PartialState::present}};

PartialState readPartialState(const Field& field)
{
    if (field.value().as<Array>())
        return {.x = field.point().x, .y = field.point().y};
    Members members(field);
    PartialState state;
    for (const auto& [key, member] : kStateNumbers)
        members.read(key, state.*member);
    for (const auto& [key, member] : kStateFlags)
        members.read(key, state.*member);
    members.read("contacts", state.contacts);
    members.read("draw_offset", state.drawOffset);
    if (const auto memory = members.find("memory")) {
        for (const auto& [slot, value] : memory->object())
            state.memory[slot] = memory->child(value, slot).number(-limits::kCoordinate, UINT32_MAX);
    }
    members.read("level", state.level);
    members.read("boost", state.boost);
    members.read("set", state.set);
    members.read("checkpoint", state.checkpoint);
    if (const auto items = members.find("items"))
        state.items = readItems(*items, 0);
    if (const auto timers = members.find("timers")) {
        for (const auto& [rule, age] : timers->numberedMembers(0, INT32_MAX))
            state.timers[rule] = age.integer(0, 2 * limits::kFrames);
    }
    if (const auto touches = members.find("touches")) {
        for (const auto& [name, isStomp] : touches->object())
            state.touches[name] = touches->child(isStomp, name).flag();
    }
    // A misspelt expectation would otherwise be a check that cannot fail.
    members.refuseRest();
    return state;
}

} // namespace

PartialStates readPartialStates(const std::optional<Field>& field)
{
    PartialStates states;
    if (field) {
        for (const auto& [name, value] : field->object()) {
            // An entity may be named "items" too.
            const Field member = field->child(value, name);
            const bool isItems = name == kItemsKey && !guarded([&] { return readPartialState(member); });
            states[name] = isItems ? PartialState{.items = readItems(member, 0)} : readPartialState(member);
        }
    }
    return states;
}

Object writePartialStates(const PartialStates& states)
{
    Object result;
    for (const auto& [name, state] : states) {
        Object object;
        const auto add = [&object](const char* key, const auto& value) {
            if (value)
                object.append(key, *value);
        };
        if (!state.level.empty())
            object.append("level", state.level);
        for (const auto& [key, member] : kStateNumbers)
            add(key, state.*member);
        if (state.contacts)
            object.append("contacts", toValue(*state.contacts));
        for (const auto& [key, member] : kStateFlags)
            add(key, state.*member);
        add("draw_offset", state.drawOffset);
        Object memory;
        for (const auto& [slot, value] : state.memory)
            memory.append(slot, value);
        if (!memory.empty())
            object.append("memory", memory);
        add("boost", state.boost);
        Object timers;
        for (const auto& [rule, age] : state.timers)
            timers.append(concat(rule), age);
        Object touches;
        for (const auto& [other, isStomp] : state.touches)
            touches.append(other, isStomp);
        const Object items = writeItems(state.items);
        for (const auto& [key, members] :
             {std::pair{"items", items}, {"set", state.set}, {"timers", timers}, {"touches", touches}}) {
            if (!members.empty())
                object.append(key, members);
        }
        if (!state.checkpoint.empty())
            object.append("checkpoint", state.checkpoint);
        const bool isItems =
            name == kItemsKey && state.hasOnlyItems() && !guarded([&] { return readPartialState(Field(items)); });
        result.append(name, isItems ? items : object);
    }
    return result;
}

} // namespace tilestep
