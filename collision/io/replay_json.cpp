#include "replay_json.h"

#include "event_json.h"
#include "field.h"
#include "files.h"
#include "json.h"
#include "rule_json.h"
#include "state_json.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/frame_source.h>

namespace tilestep {
namespace {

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
