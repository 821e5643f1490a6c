#include "replay_json.h"

#include "event_json.h"
#include "field.h"
#include "files.h"
#include "json.h"
#include "rule_json.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/frame_source.h>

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

Replay readReplay(const Field& field, const Rules& rules)
{
    Members members(field);
    members.checkVersion(kReplayFormatVersion);
    Replay replay;
    members.read("fps", replay.fps, 1, 10'000);
    for (const Field& element : members.require("inputs").elements()) {
        Members stretch(element);
        int frames = 1;
        stretch.read("frames", frames, 0, limits::kFrames);
        Input input;
        for (const Field& key : stretch.elements("keys")) {
            const auto action = rules.action(key.text());
            if (!action)
                key.refuse(action.error().cause);
            input.set(*action);
        }
        stretch.read("axis", input.axis);
        stretch.noteMisspellings();
        if (replay.inputs.size() + frames > limits::kFrames)
            element.refuse(concat("past the limit of ", limits::kFrames, " frames"));
        replay.inputs.append(input, frames);
    }
    replay.start = readPartialStates(members.find("start"));
    replay.expect = readPartialStates(members.find("expect"));
    for (const Field& bookmark : members.elements("bookmarks"))
        replay.bookmarks.insert(bookmark.integer(0, limits::kFrames));
    replay.unknown = members.rest();
    return replay;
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
            timers.append(std::to_string(rule), age);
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

/// `simulation` is of the state's room. `listEvents` gives each of the frame's events to its argument.
std::string frameLine(const Simulation& simulation, const State& state,
                      const std::function<void(const EventSink&)>& listEvents)
{
    Array entities;
    for (std::size_t index = 0; index < state.entities.size(); ++index) {
        if (simulation.isNextDoor(static_cast<int>(index)))
            continue;
        const EntityState& entity = state.entities[index];
        const Simulation::Actor& actor = simulation.actors()[index];
        Object object{{"name", actor.entity->name}, {"x", entity.position.x},  {"y", entity.position.y},
                      {"vx", entity.velocity.x},    {"vy", entity.velocity.y}, {"contacts", toValue(entity.contacts)}};
        if (actor.resolver->grain == Resolver::Grain::Pixel)
            object =
                merged(object, {{"ground", entity.groundPixels}, {"wall", entity.wallPixels}, {"grip", entity.grip}});
        if (entity.drawOffset != Vec2{})
            object.append("draw_offset", entity.drawOffset);
        if (!entity.alive)
            object.append("alive", false);
        if (!entity.present)
            object.append("present", false);
        if (const int number = static_cast<int>(index); state.outside) {
            object.append("box", toValue(simulation.boxOf(state, number)));
            if (state.outside->isTeleported(number))
                object.append("teleported", true);
        }
        entities.emplace_back(std::move(object));
    }
    // A crowd has very many events, and each takes several times more memory as a Value than as text.
    Object frame{{"frame", state.frame}};
    if (simulation.project())
        frame.append("level", (*simulation.project())[simulation.room()].name);
    frame.append("entities", std::move(entities));
    if (const Items held = simulation.itemsIn(state); !held.empty())
        frame.append("items", writeItems(held));
    frame.append("events", Array());
    std::string line = toJsonLine(std::move(frame));
    constexpr std::string_view kClosing = "]}";
    line.resize(line.size() - kClosing.size());
    listEvents([&line](const Object& event) { line += (line.ends_with('[') ? "" : ", ") + toJsonLine(event); });
    line += kClosing;
    return line;
}

} // namespace

Result<Replay> replayFromJson(std::string text, const Rules& rules, std::vector<std::string>* warnings)
{
    const auto parsed = parseJson(std::move(text));
    Misspellings misspellings;
    auto replay =
        parsed ? guarded([&] { return readReplay(Field(parsed->root, "", &misspellings), rules); }) : parsed.error();
    if (warnings)
        *warnings = misspellings.warnings();
    return replay;
}

Result<Replay> loadReplay(const std::filesystem::path& path, const Rules& rules, std::vector<std::string>* warnings)
{
    auto text = readFile(path, opensAsJsonOrXml);
    auto replay = text ? replayFromJson(std::move(*text), rules, warnings) : text.error();
    return replay ? std::move(replay) : inFile(path, replay.error());
}

std::string replayToJson(const Replay& replay, const Rules& rules)
{
    Array inputs;
    for (const InputTrack::Stretch& stretch : replay.inputs.stretches()) {
        Array keys;
        for (std::size_t action = 0; action < rules.actions.size(); ++action) {
            if (stretch.input.has(static_cast<Action>(action)))
                keys.emplace_back(rules.actions[action]);
        }
        Object object{{"frames", stretch.end - stretch.begin}, {"keys", keys}};
        if (stretch.input.axis)
            object.append("axis", *stretch.input.axis);
        inputs.emplace_back(object);
    }

    Object object{{"format_version", kReplayFormatVersion}, {"fps", replay.fps}};
    if (!replay.start.empty())
        object.append("start", writePartialStates(replay.start));
    object.append("inputs", inputs);
    if (!replay.bookmarks.empty())
        object.append("bookmarks", Value::arrayOf(replay.bookmarks));
    if (!replay.expect.empty())
        object.append("expect", writePartialStates(replay.expect));
    return toJsonDocument(merged(object, replay.unknown));
}

Result<> saveReplay(const std::filesystem::path& path, const Replay& replay, const Rules& rules)
{
    return writeFile(path, replayToJson(replay, rules));
}

std::string frameToJson(const Simulation& simulation, const State& state, std::span<const Event> events)
{
    const Simulation room = simulation.in(state);
    return frameLine(room, state, [&](const EventSink& add) {
        for (const Event& event : events)
            add(writeEvent(room, event));
    });
}

std::string reportedFrameToJson(const Simulation& simulation, const State& state, const FrameReport& report)
{
    return frameLine(simulation.in(state), state,
                     [&](const EventSink& add) { forEachEvent(simulation, state, report, add); });
}

} // namespace tilestep
