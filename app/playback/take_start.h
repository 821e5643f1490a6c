#pragma once

#include <tilestep/sim/frame_source.h>
#include <tilestep/sim/replay.h>

// What becomes of a take's start when the level changes under it.

namespace tilestep {

/// A take's start, less the entities, controller state, items and rules that the level has since lost.
[[nodiscard]] PartialStates startWithin(const Simulation& anyRoom, PartialStates start);

/// The state of each moving entity that `level` still has, unmoved and with the same controller, and all that
/// rules have changed.
[[nodiscard]] PartialStates carriedOver(const FrameSource& source, const Simulation& simulation, const State& state,
                                        const Level& level);

/// The same for a project, in which the player goes on in the room of the same name.
[[nodiscard]] PartialStates carriedOver(const FrameSource& source, const Simulation& simulation, const State& state,
                                        const Project& project);

/// A start in one of a project's rooms, with the items, power-ups and opened doors of `state`.
[[nodiscard]] PartialStates startInRoom(const Simulation& simulation, State state, int room);

} // namespace tilestep
