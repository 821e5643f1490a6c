#include "room_edits.h"

#include "document/edits/entity_edits.h"
#include "document/edits/reshape.h"
#include "formats/import/source_id.h"
#include "room_names.h"

#include <tilestep/geometry/limits.h>

namespace tilestep {
namespace {

bool roomHasCells(const Room& room)
{
    return !room.level.map.range().empty();
}

/// The room itself if it has cells, or else the first that has, if any.
const Room& roomOrStandIn(const Project& project, int room)
{
    if (roomHasCells(project[room]))
        return project[room];
    const auto found =
        std::ranges::find_if(project.rooms, [](const Shared<Room>& other) { return roomHasCells(*other); });
    return found == project.rooms.end() ? project[room] : **found;
}

/// `area`, moved to the right until it overlaps no room of a layer.
Box firstFreeArea(const Project& project, Box area, int layer)
{
    for (bool isBlocked = true; std::exchange(isBlocked, false);) {
        for (int room = 0; room < project.size(); ++room) {
            const auto other = project[room].layer == layer ? areaOfRoom(project, room) : std::nullopt;
            if (other && overlaps(*other, area)) {
                area.x = other->right();
                isBlocked = true;
            }
        }
    }
    return area;
}

std::optional<Entity> playerOfLevel(const Level& level, const Rules& rules)
{
    for (int index = 0; index < level.entities.size(); ++index) {
        const auto type = std::ranges::find(rules.controllers, level.entities[index].controller, &ControllerType::name);
        if (type != rules.controllers.end() && type->role == ControllerType::Role::Player)
            return level.entities[index];
    }
    return std::nullopt;
}

/// Where a box stands on the ground nearest to the middle of the map, or failing that in the middle.
Box standingNearMiddle(const TileMap& map, const Box& box)
{
    const Vec2 middle = map.bounds().centre();
    constexpr double kFarthestCells = 64;
    std::optional<Box> best;
    for (const Cell cell :
         map.cellsUnder(Box{}.at(middle).grown(kFarthestCells * map.tileWidth())).clippedTo(map.range())) {
        const Box ground = map.boundsOf(cell);
        const Box place = box.at({std::round(ground.centre().x - box.w / 2), ground.y - box.h});
        if (!map.isSolid(cell) || (best && (best->centre() - middle).length() <= (place.centre() - middle).length()))
            continue;
        bool isFree = true;
        for (const Cell under : map.cellsUnder(place))
            isFree = isFree && map.at(under) == 0;
        if (isFree)
            best = place;
    }
    return best.value_or(box.at({std::round(middle.x - box.w / 2), std::round(middle.y - box.h / 2)}));
}

} // namespace

Project projectOfLevel(Level level, const std::string& name)
{
    Project project;
    project.rooms.emplace_back(Room{.name = name, .at = Vec2{}, .level = std::move(level)});
    return project;
}

Vec2 sizeOfRoom(const Project& project, int room)
{
    constexpr Vec2 kUsualSize{480, 288};
    const Room& sized = roomOrStandIn(project, room);
    return roomHasCells(sized) ? sized.level.map.bounds().size() : kUsualSize;
}

std::optional<Box> areaOfRoom(const Project& project, int room)
{
    const auto& at = project[room].at;
    return at ? std::optional(Box::between(*at, *at + sizeOfRoom(project, room))) : std::nullopt;
}

int addRoom(Project& project, int model, const Box& area, int layer)
{
    const Level& like = roomOrStandIn(project, model).level;
    const auto cellsIn = [&](Axis axis) {
        return std::clamp(floorToInt(area.size()[axis] / like.map.tileSize()[axis]), 1, limits::kCellsPerSide);
    };
    const Grid empty(cellsIn(Axis::X), cellsIn(Axis::Y));
    Level level{.map =
                    TileMap(empty, like.map.tileWidth(), like.map.tileHeight(), like.map.solidIds(), like.map.tiles()),
                .tilesets = like.tilesets,
                .layers = like.layers,
                .background = like.background,
                .origin = like.origin,
                .types = like.types};
    for (ArtLayer& art : level.layers.edit()) {
        art.cells = empty;
        art.decals = {};
    }
    project.rooms.emplace_back(Room{.name = freeRoomName(project, "room"),
                                    .at = limits::clamped(area.position()),
                                    .layer = layer,
                                    .level = std::move(level)});
    return project.size() - 1;
}

RoomList duplicateRooms(Project& project, const RoomList& rooms)
{
    std::optional<Box> all;
    for (const int room : rooms) {
        if (const auto area = project[room].bounds())
            all = hull(all.value_or(*area), *area);
    }
    const Vec2 shift =
        all ? firstFreeArea(project, *all, project[rooms.front()].layer).position() - all->position() : Vec2{};

    RoomList copies;
    for (const int room : rooms) {
        Room copy{.name = freeRoomName(project, project[room].name),
                  .at = project[room].at,
                  .layer = project[room].layer,
                  .level = project[room].level};
        copies.push_back(project.size());
        project.rooms.emplace_back(std::move(copy));
    }
    moveRooms(project, copies, shift);
    for (const int copy : copies) {
        for (std::size_t index = 0; index < rooms.size(); ++index)
            redirectToRoom(project, copy, rooms[index], project[copies[index]].name);
    }
    return copies;
}

void deleteRooms(Project& project, const RoomList& rooms, const Rules& rules)
{
    const auto goes = [&](int room) { return std::ranges::binary_search(rooms, room); };
    if (goes(project.start)) {
        int heir = -1;
        for (int room = 0; room < project.size(); ++room) {
            if (!goes(room) && (heir < 0 || (project[heir].failure && !project[room].failure)))
                heir = room;
        }
        makeStart(project, heir, rules);
    }
    project.start -= static_cast<int>(std::ranges::lower_bound(rooms, project.start) - rooms.begin());
    for (auto room = rooms.rbegin(); room != rooms.rend(); ++room)
        project.rooms.erase(project.rooms.begin() + *room);
}

void moveRooms(Project& project, const RoomList& rooms, Vec2 delta)
{
    for (const int room : rooms) {
        if (const auto at = project[room].at; at && delta != Vec2{})
            project.rooms[room].edit().at = limits::clamped(*at + delta);
    }
}

void placeRoom(Project& project, int room, int beside, int layer)
{
    const Vec2 corner = project[beside].at.value_or(Vec2{});
    const Box area = firstFreeArea(project, Box::between(corner, corner + sizeOfRoom(project, room)), layer);
    Room& placed = project.rooms[room].edit();
    placed.at = limits::clamped(area.position());
    placed.layer = layer;
}

void reframeRoom(Room& room, const CellRange& range)
{
    if (room.at)
        room.at = limits::clamped(*room.at + room.level.map.boundsOf(range.first).position());
    reframe(room.level, range);
}

void makeStart(Project& project, int room, const Rules& rules)
{
    auto player = playerOfLevel(project[project.start].level, rules);
    project.start = room;
    if (!player || !roomHasCells(project[room]) || playerOfLevel(project[room].level, rules))
        return;
    Level& level = project.rooms[room].edit().level;
    player->box = standingNearMiddle(level.map, player->box);
    player->fields.erase(kSourceIdKey);
    if (!level.types->contains(player->type)) {
        player->type.clear();
        player->ownKeys.clear();
    }
    addCopies(level, {*player}, {});
}

} // namespace tilestep
