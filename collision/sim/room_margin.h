#pragma once

#include <tilestep/world/project.h>

namespace tilestep {

/// From the pixels of one room to those of another. Both must have a place.
[[nodiscard]] inline Vec2 shiftBetween(const Room& from, const Room& to)
{
    return *from.at - *to.at;
}

/// Whether the cells of two rooms that have places lie on one grid.
[[nodiscard]] bool shareGrid(const Room& a, const Room& b);

/// The other room of the same layer that holds a point of `room`'s, which lies outside that.
[[nodiscard]] std::optional<int> roomBeyond(const Project& project, int room, Vec2 point);

/// The cells by which a player of this size sees beyond a room.
[[nodiscard]] int marginFor(const TileMap& map, Vec2 playerSize);

/// A room's map as a player sees it, with the rooms around it in its margin. Where there is none, a side stays the wall
/// or the pit that it is. Absent if no room adjoins.
[[nodiscard]] std::optional<TileMap> mapWithNeighbours(const Project& project, int room, Vec2 playerSize,
                                                       bool knowsShapes);

} // namespace tilestep
