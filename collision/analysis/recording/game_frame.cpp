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

GameFrame::Pose readPose(const Field& field)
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
    members.read("solid", pose.solid);
    members.read("one_way", pose.oneWay);
    if (const auto form = members.find("shape"))
        pose.form = static_cast<GameFrame::Form>(form->choice(GameFrame::kFormNames));
    if (const auto shapes = members.find("collision_shapes"))
        pose.shapes = std::make_shared<const std::vector<CollisionShape>>(readCollisionShapes(*shapes));
    pose.trace = readOutsideTrace(members, Box::between({}, pose.size.value_or(Vec2{})).at(pose.position));
    if (const auto state = members.find("state"))
        pose.state = state->value();
    members.noteMisspellings();
    return pose;
}

std::vector<GameFrame::Pose> readPoses(Members& members)
{
    const std::set<std::string> died = deathsIn(members);
    const std::vector<Field> fields = members.require("entities").elements(limits::kEntities);
    std::vector<GameFrame::Pose> poses;
    poses.reserve(fields.size());
    std::unordered_set<std::string_view> names;
    for (const Field& field : fields) {
        GameFrame::Pose& pose = poses.emplace_back(readPose(field));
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
    GameFrame frame{.poses = readPoses(members)};
    if (const auto level = members.find("level")) {
        // A project's frames name their level under the same key.
        if (level->value().as<Object>())
            frame.map =
                std::make_shared<const TileMap>(level->require(levelFromJson(toJsonLine(level->value()))).level.map);
    }
    for (const Field& tile : members.elements("tiles"))
        frame.tiles.push_back(readChangedTile(tile));
    if (const auto notes = members.find("notes"))
        frame.notes = notes->texts();
    if (!frame.poses.empty() && frame.poses.front().form == GameFrame::Form::Other)
        frame.notes.push_back(concat(frame.poses.front().name,
                                     " is not a box, a circle or an upright capsule, so its moves are not judged."));
    if (const auto keys = members.find("keys"))
        frame.keys = keys->texts();
    members.read("axis", frame.axis);

    members.read("fps", frame.fps, 1, 10'000);
    if (const auto tolerance = members.find("tolerance"))
        frame.tolerance = tolerance->number(0);
    for (const Field& kind : members.elements("ignore"))
        frame.ignored.insert(static_cast<Finding::Kind>(kind.choice(Finding::kKindNames)));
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
