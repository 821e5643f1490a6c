#include "replay_json.h"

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

Object writeEvent(const Simulation& simulation, const Event& event)
{
    const Level& level = simulation.level();
    const TileMap& map = *simulation.actors()[event.entity].map;
    const auto nameOfOther = [&] { return level.entities[event.other].name; };
    const auto tileFacts = [&] {
        const Tile& tile = *map.tileAt(event.cell);
        return Object{{"id", map.at(event.cell)}, {"col", event.cell.col}, {"row", event.cell.row},
                      {"name", tile.name},        {"sound", tile.sound},   {"properties", tile.properties}};
    };
    const Object common{{"type", Event::kKindNames[static_cast<std::size_t>(event.kind)]},
                        {"entity", level.entities[event.entity].name}};
    switch (event.kind) {
    case Event::Kind::ContactBegan:
    case Event::Kind::ContactEnded: return merged(common, {{"side", nameOf(event.side)}});
    case Event::Kind::Hit:
        return merged(
            common,
            {{"other", nameOfOther()}, {"overlap", event.pixels}, {"damage", event.damage}, {"began", event.began}});
    case Event::Kind::EnteredTile: return merged(common, tileFacts());
    case Event::Kind::LeftBoundary:
        return merged(common, {{"boundary", (*level.boundaries)[event.other].name}, {"outside", event.pixels}});
    case Event::Kind::Crushed: return merged(common, {{"other", nameOfOther()}});
    case Event::Kind::Died: break;
    }
    if (event.cause == Event::Cause::Tile && event.other >= 0) {
        const CollisionShape& shape = map.collisionShapes()[event.other];
        return merged(
            common,
            {{"cause", "shape"}, {"shape", event.other}, {"name", shape.name}, {"properties", shape.properties}});
    }
    Object death = merged(common, {{"cause", Event::kCauseNames[static_cast<std::size_t>(event.cause)]}});
    if (event.cause == Event::Cause::Entity || event.cause == Event::Cause::Crushed)
        death.append("other", nameOfOther());
    return event.cause == Event::Cause::Tile ? merged(death, tileFacts()) : death;
}

/// `simulation` is of the state's room, and `played` of the room in which the events happened.
std::string frameLine(const Simulation& simulation, const State& state, const Simulation& played,
                      std::span<const Event> events)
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
    for (const Event& event : events)
        line += (&event == events.data() ? "" : ", ") + toJsonLine(writeEvent(played, event));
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
    return frameLine(room, state, room, events);
}

std::string reportedFrameToJson(const Simulation& simulation, const State& state, const FrameReport& report)
{
    const Simulation played = simulation.in(report.departure ? *report.departure : state);
    std::string line = frameLine(simulation.in(state), state, played, report.events);
    const auto add = [&line](const Object& event) {
        line.insert(line.size() - 2, (line.ends_with("[]}") ? "" : ", ") + toJsonLine(event));
    };
    const auto& entities = played.level().entities;
    for (const Reaction& reaction : report.reactions) {
        if (reaction.kind == Reaction::Kind::Fired)
            add({{"type", "rule"},
                 {"entity", entities[reaction.player].name},
                 {"other", entities[reaction.entity].name},
                 {"rule", reaction.rule}});
    }
    if (report.departure)
        add({{"type", "entered_level"},
             {"entity", entities[0].name},
             {"from", (*simulation.project())[report.room].name},
             {"level", (*simulation.project())[state.world.level].name}});
    return line;
}

} // namespace tilestep
