#pragma once

#include <tilestep/sim/simulation.h>

// How a project's player gets from room to room. Each `simulation` is that of the state's room.

namespace tilestep {

/// The last part of a frame. The timers of other rooms run on. Then the player goes to the entity that a rule or a
/// death has sent it to, or else into the room in which its middle now is.
void travel(const Simulation& simulation, State& state, std::optional<EntityId> journey, FrameReport* report);

/// Moves all that lasts of the room into `elsewhere`.
void leaveRoom(const Simulation& simulation, State& state);

/// Starts a room's entities anew, but for the player, and takes what lasts of them out of `elsewhere`.
void enterRoom(const Simulation& simulation, State& state);

/// Adds an entity to an ascending list, or removes it if it is there.
void flip(std::vector<EntityId>& flipped, EntityId id);

/// Whether any entity of the project is present.
[[nodiscard]] bool isPresent(const Simulation& simulation, const State& state, EntityId id);
void setPresent(const Simulation& simulation, State& state, EntityId id, bool present);

} // namespace tilestep
