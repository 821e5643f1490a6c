#pragma once

#include <tilestep/sim/rules.h>
#include <tilestep/world/project.h>

// Changes to a project's rooms, for Document::editProject(). Rooms are given by their indices, ascending.

namespace tilestep {

using RoomList = std::vector<int>;

/// A project of one room, which has no file yet.
[[nodiscard]] Project projectOfLevel(Level level, const std::string& name);

/// The size of a room in pixels. One that has no cells is as large as the first that has.
[[nodiscard]] Vec2 sizeOfRoom(const Project& project, int room);
/// As Room::bounds(), with sizeOfRoom().
[[nodiscard]] std::optional<Box> areaOfRoom(const Project& project, int room);

/// Adds an empty room with the tiles, sheets and layers of the room `model`, and returns its index.
int addRoom(Project& project, int model, const Box& area, int layer);

/// Adds copies, to the right of the rooms if there is space, and returns them. Links among the rooms are links among
/// the copies.
RoomList duplicateRooms(Project& project, const RoomList& rooms);

/// Some room must be left. Their files stay where they are.
void deleteRooms(Project& project, const RoomList& rooms, const Rules& rules);

/// Those that have no place stay without one.
void moveRooms(Project& project, const RoomList& rooms, Vec2 delta);

/// Puts a room in the first free place to the right of the room `beside`, on `layer`.
void placeRoom(Project& project, int room, int beside, int layer);

/// As reframe(), while all that the room holds stays where it is in the world.
void reframeRoom(Room& room, const CellRange& range);

/// If the room has no player, it gets a copy of the one that played until now.
void makeStart(Project& project, int room, const Rules& rules);

} // namespace tilestep
