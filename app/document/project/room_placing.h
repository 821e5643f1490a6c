#pragma once

#include "room_edits.h"

// Where rooms fit among the others of their layer. All is in the world's pixels.

namespace tilestep {

/// Where `area` comes to rest: on an edge of a room that is within `reach`, or else on the tile grid of the nearest
/// room. The rooms that are `moving` count for nothing.
[[nodiscard]] Vec2 snappedPlace(const Project& project, const RoomList& moving, int layer, const Box& area,
                                double reach);

/// The cells that a room has once its `sides` are dragged by `delta`. A side comes to rest on an edge of another room
/// that is within `reach`.
[[nodiscard]] CellRange draggedRange(const Project& project, int room, Contacts sides, Vec2 delta, double reach);

/// Space for a new room.
struct FreePlace {
    int beside = 0;
    Box area;

    friend bool operator==(const FreePlace&, const FreePlace&) = default;
};

/// The place that holds `point` and adjoins a room within `reach` of that. It is as large as that room, or as the gap.
[[nodiscard]] std::optional<FreePlace> freePlaceAt(const Project& project, int layer, Vec2 point, double reach);

/// The areas that two rooms of a layer both cover.
[[nodiscard]] std::vector<Box> overlapsOfRooms(const Project& project, int layer);

} // namespace tilestep
