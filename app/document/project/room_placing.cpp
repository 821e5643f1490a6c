#include "room_placing.h"

#include <tilestep/geometry/limits.h>

namespace tilestep {
namespace {

struct RoomArea {
    int room = 0;
    Box area;
};

std::vector<RoomArea> roomAreasOn(const Project& project, int layer, const RoomList& except = {})
{
    std::vector<RoomArea> areas;
    for (int room = 0; room < project.size(); ++room) {
        if (project[room].at && project[room].layer == layer && !std::ranges::binary_search(except, room))
            areas.push_back({room, *areaOfRoom(project, room)});
    }
    return areas;
}

/// Negative if they overlap.
double gapBetweenAreas(const Box& a, const Box& b)
{
    const Box common = intersection(a, b);
    return std::max(-common.w, -common.h);
}

/// The shortest move along an axis, within `reach`, that puts one of `edges` on an edge of a room near `area`.
std::optional<double> pullOfRoomEdges(const std::vector<RoomArea>& others, const Box& area, Axis axis,
                                      std::initializer_list<double> edges, double reach)
{
    std::optional<double> pull;
    for (const RoomArea& other : others) {
        if (gapBetweenAreas(area, other.area) > reach)
            continue;
        for (const double edge : edges) {
            for (const double target : {other.area.low(axis), other.area.high(axis)}) {
                if (std::abs(target - edge) <= std::abs(pull.value_or(reach)))
                    pull = target - edge;
            }
        }
    }
    return pull;
}

/// The larger part of `area` that holds `point`, is clear of `other` and still begins at its seam across `outward`.
Box cutBackFrom(const Box& area, const Box& other, Vec2 point, Axis outward)
{
    Box best = Box{}.at(point);
    for (const Axis axis : kAxes) {
        Vec2 low = area.position();
        Vec2 high = low + area.size();
        if (point[axis] <= other.low(axis))
            high[axis] = other.low(axis);
        else if (point[axis] >= other.high(axis))
            low[axis] = other.high(axis);
        else
            continue;
        const Box part = Box::between(low, high);
        if (part.w * part.h > best.w * best.h || (axis == outward && part.w * part.h == best.w * best.h))
            best = part;
    }
    return best;
}

} // namespace

Vec2 snappedPlace(const Project& project, const RoomList& moving, int layer, const Box& area, double reach)
{
    const std::vector<RoomArea> others = roomAreasOn(project, layer, moving);
    const auto nearest =
        std::ranges::min_element(others, {}, [&](const RoomArea& other) { return gapBetweenAreas(area, other.area); });
    const Vec2 origin = nearest == others.end() ? Vec2{} : nearest->area.position();
    const Vec2 tile = project[nearest == others.end() ? project.start : nearest->room].level.map.tileSize();

    Vec2 place = area.position();
    for (const Axis axis : kAxes) {
        if (const auto pull = pullOfRoomEdges(others, area, axis, {area.low(axis), area.high(axis)}, reach))
            place[axis] = std::round((place[axis] + *pull) * 1024) / 1024; // without the sum's rounding error
        else
            place[axis] = origin[axis] + std::round((place[axis] - origin[axis]) / tile[axis]) * tile[axis];
    }
    return place;
}

CellRange draggedRange(const Project& project, int room, Contacts sides, Vec2 delta, double reach)
{
    const std::vector<RoomArea> others = roomAreasOn(project, project[room].layer, {room});
    const TileMap& map = project[room].level.map;
    const Box area = *areaOfRoom(project, room);
    CellRange range = map.range();
    for (const Side side : kSides) {
        if (!sides.has(side))
            continue;
        const Axis axis = axisOf(side);
        const double pull =
            pullOfRoomEdges(others, area.swept(delta), axis, {area.edge(side) + delta[axis]}, reach).value_or(0);
        const double outward = std::round(signOf(side) * (delta[axis] + pull) / map.tileSize()[axis]);
        const double count = range.last[axis] - range.first[axis] + 1;
        const int added = static_cast<int>(std::clamp(outward, 1 - count, limits::kCellsPerSide - count));
        (signOf(side) < 0 ? range.first : range.last)[axis] += signOf(side) * added;
    }
    return range;
}

std::optional<FreePlace> freePlaceAt(const Project& project, int layer, Vec2 point, double reach)
{
    const std::vector<RoomArea> rooms = roomAreasOn(project, layer);
    std::optional<FreePlace> found;
    Axis outward = Axis::X;
    for (const auto& [room, area] : rooms) {
        if (area.contains(point))
            return std::nullopt;
        for (const Side side : kSides) {
            const Axis axis = axisOf(side);
            const Box beyond = area.moved(axis, signOf(side) * area.size()[axis]);
            if (const double distance = std::abs(point[axis] - area.edge(side));
                distance < reach && beyond.contains(point)) {
                reach = distance;
                found = {room, beyond};
                outward = axis;
            }
        }
    }
    if (!found)
        return std::nullopt;

    for (const RoomArea& other : rooms) {
        if (overlaps(found->area, other.area))
            found->area = cutBackFrom(found->area, other.area, point, outward);
    }
    // Whole tiles, on the neighbour's grid.
    const Vec2 origin = *project[found->beside].at;
    const Vec2 tile = project[found->beside].level.map.tileSize();
    Vec2 low;
    Vec2 high;
    for (const Axis axis : kAxes) {
        low[axis] = origin[axis] + std::ceil((found->area.low(axis) - origin[axis]) / tile[axis]) * tile[axis];
        high[axis] = origin[axis] + std::floor((found->area.high(axis) - origin[axis]) / tile[axis]) * tile[axis];
    }
    found->area = Box::between(low, high);
    return found->area.empty() ? std::nullopt : found;
}

std::vector<Box> overlapsOfRooms(const Project& project, int layer)
{
    constexpr std::size_t kMostOverlaps = 1000;
    std::vector<RoomArea> rooms = roomAreasOn(project, layer);
    std::ranges::sort(rooms, {}, [](const RoomArea& room) { return room.area.x; });
    std::vector<Box> found;
    for (auto room = rooms.begin(); room != rooms.end() && found.size() < kMostOverlaps; ++room) {
        for (auto other = room + 1; other != rooms.end() && other->area.x < room->area.right(); ++other) {
            if (overlaps(room->area, other->area))
                found.push_back(intersection(room->area, other->area));
        }
    }
    return found;
}

} // namespace tilestep
