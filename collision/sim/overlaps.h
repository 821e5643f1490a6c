#pragma once

#include <tilestep/sim/broad_phase.h>
#include <tilestep/sim/simulation.h>

// A pile of entities has the square of their number in overlaps. These functions give up at limits::kOverlaps.

namespace tilestep {

/// The overlapping pairs of `boxes` of which at least one `moves`, in order. Absent past the limit.
[[nodiscard]] std::optional<std::vector<BroadPhase::Pair>> overlappingPairs(std::span<const Box> boxes,
                                                                            const std::function<bool(int)>& moves);

/// Fails if moving entities overlap solid ones so often that each step would take seconds.
[[nodiscard]] Result<> checkOverlapsWithSolids(const Simulation& simulation, const State& state);

/// What to say of a frame that is past the limit.
[[nodiscard]] Error tooManyOverlapsIn(int frame);

} // namespace tilestep
