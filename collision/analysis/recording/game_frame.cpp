#include "game_frame.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>
#include <tilestep/io/level_json.h>
#include <tilestep/io/shape_json.h>
#include <tilestep/io/trace_json.h>

#include <unordered_set>

namespace tilestep {
namespace {

/// What `tilestep run` prints tells of a respawn by an event.
std::set<std::string> deathsIn(Members& members)
{
    std::set<std::string> names;
    for (const Field& element : members.elements("events")) {
        if (!element.value().as<Object>())
            continue;
        Members event(element);
        if (const auto type = event.find("type"); type && type->value() == Value("died"))
            names.insert(event.require("entity").text());
        event.noteMisspellings();
    }
    return names;
}

/// A game may use one of our less common keys for something of its own. So what `read` refuses is left out with a note.
template <typename Read>
void readIfOurs(Members& members, std::string_view key, std::vector<std::string>& notes, Read read)
{
    try {
        if (const auto field = members.find(key))
            read(*field);
    } catch (const ParseError& failure) {
        notes.push_back(concat("\"", key, "\" is ignored. ", failure.error.message()));
    }
}

GameFrame::Pose readPose(const Field& field, std::vector<std::string>& notes)
{
    Members members(field);
    GameFrame::Pose pose{.name = members.require("name").text()};
    if (const auto given = members.find("box")) {
        const Box box = given->box();
        pose.position = box.position();
        pose.size = box.size();
    } else {
        pose.position = {members.require("x").number(), members.require("y").number()};
    }
    if (members.find("vx") || members.find("vy"))
        pose.velocity = Vec2{members.require("vx").number(), members.require("vy").number()};
    members.read("delta", pose.delta);
    members.read("from", pose.from);
    // Lua cannot tell an empty list from an empty object.
    if (const auto contacts = members.find("contacts"); contacts && contacts->value() != Value(Object()))
        pose.contacts = contacts->contacts();
    members.read("alive", pose.alive);
    members.read("teleported", pose.teleported);
    readIfOurs(members, "solid", notes, [&](const Field& solid) { pose.solid = solid.flag(); });
    readIfOurs(members, "one_way", notes, [&](const Field& oneWay) { pose.oneWay = oneWay.flag(); });
    readIfOurs(members, "shape", notes, [&](const Field& form) {
        pose.form = static_cast<GameFrame::Form>(form.choice(GameFrame::kFormNames));
    });
    readIfOurs(members, "collision_shapes", notes, [&](const Field& shapes) {
        pose.shapes = std::make_shared<const std::vector<CollisionShape>>(readCollisionShapes(shapes));
    });
    readIfOurs(members, "trace", notes, [&](const Field&) {
        pose.trace = readOutsideTrace(members, Box::between({}, pose.size.value_or(Vec2{})).at(pose.position));
    });
    if (const auto state = members.find("state"))
        pose.state = state->value();
    members.noteMisspellings();
    return pose;
}

std::vector<GameFrame::Pose> readPoses(Members& members, std::vector<std::string>& notes)
{
    const std::set<std::string> died = deathsIn(members);
    const std::vector<Field> fields = members.require("entities").elements(limits::kEntities);
    std::vector<GameFrame::Pose> poses;
    poses.reserve(fields.size());
    std::unordered_set<std::string_view> names;
    for (const Field& field : fields) {
        GameFrame::Pose& pose = poses.emplace_back(readPose(field, notes));
        pose.teleported = pose.teleported || died.contains(pose.name);
        if (fields.size() > 1 && !names.insert(pose.name).second)
            field.refuse(concat("\"", pose.name, "\" is in this frame twice"));
    }
    return poses;
}

std::pair<Cell, TileId> readChangedTile(const Field& field)
{
    const std::vector<Field> parts = field.elements();
    if (parts.size() != 3)
        field.expected("[column, row, id]");
    return {{parts[0].integer(), parts[1].integer()}, parts[2].integer()};
}

} // namespace

GameFrame readGameFrame(Members& members)
{
    GameFrame frame;
    std::vector<std::string>& notes = frame.notes;
    readIfOurs(members, "notes", notes, [&](const Field& sentences) { notes = sentences.texts(); });
    frame.poses = readPoses(members, notes);
    if (!frame.poses.empty() && frame.poses.front().form == GameFrame::Form::Other)
        notes.push_back(concat(frame.poses.front().name,
                               " is not a box, a circle or a capsule along an axis, so its moves are not judged."));
    if (const auto keys = members.find("keys"))
        frame.keys = keys->texts();
    members.read("axis", frame.axis);
    members.read("fps", frame.fps, 1, 10'000);

    readIfOurs(members, "level", notes, [&](const Field& level) {
        if (level.value().as<Object>()) // and not just its name
            frame.map =
                std::make_shared<const TileMap>(level.require(levelFromJson(toJsonLine(level.value()))).level.map);
    });
    readIfOurs(members, "tiles", notes, [&](const Field& tiles) {
        for (const Field& tile : tiles.elements())
            frame.tiles.push_back(readChangedTile(tile));
    });
    readIfOurs(members, "tolerance", notes, [&](const Field& pixels) { frame.tolerance = pixels.number(0); });
    readIfOurs(members, "ignore", notes, [&](const Field& kinds) {
        for (const Field& kind : kinds.elements())
            frame.ignored.insert(static_cast<Finding::Kind>(kind.choice(Finding::kKindNames)));
    });
    return frame;
}

Result<GameFrame> gameFrameFromJson(std::string line)
{
    const auto parsed = parseJson(std::move(line));
    if (!parsed)
        return parsed.error();
    return guarded([&] {
        Members members{Field(parsed->root)};
        if (const auto error = members.find("error"))
            throw ParseError({.cause = error->text()});
        return readGameFrame(members);
    });
}

} // namespace tilestep
