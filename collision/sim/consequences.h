#pragma once

#include <tilestep/sim/frame_start.h>
#include <tilestep/sim/motion.h>

namespace tilestep {

/// The second half of a frame: fires the rules and finds the overlaps, deaths and events that follow from the move from
/// `before` to `state`. A dead player returns to its checkpoint or start, and any other dead entity is gone.
/// Returns the entity of another room to which a project's player must go.
std::optional<EntityId> applyConsequences(const Simulation& simulation, const FrameStart& before, State& state,
                                          const Mishaps& mishaps, FrameReport* report);

/// The open side of the map that `box` is wholly beyond, if there is one.
[[nodiscard]] std::optional<Side> pitHolding(const TileMap& map, const Box& box);

} // namespace tilestep
