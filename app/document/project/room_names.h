#pragma once

#include <tilestep/sim/replay.h>
#include <tilestep/world/project.h>

namespace tilestep {

/// The new names of some rooms, by their old ones.
using RoomNames = std::map<std::string, std::string>;

/// "room/rest" with the room's new name. Any other name comes back as it is.
[[nodiscard]] std::string withRoomRenamed(const std::string& name, const RoomNames& names);

/// Renames the rooms that a replay's `start` and `expect` name.
void renameRooms(Replay& replay, const RoomNames& names);

/// Gives a room a name that no other has, and follows it in every rule, reference and goal.
void renameRoom(Project& project, int room, const std::string& name);

/// Fails, with a sentence, unless `room` may take this name.
[[nodiscard]] Result<> checkRoomName(const Project& project, int room, const std::string& name);

/// `wanted` if no room has that name, and otherwise the same with the next free number.
[[nodiscard]] std::string freeRoomName(const Project& project, const std::string& wanted);

/// Makes the names in one room that lead to entities of `from` lead to their namesakes in the room called `to`.
void redirectToRoom(Project& project, int room, int from, const std::string& to);

} // namespace tilestep
