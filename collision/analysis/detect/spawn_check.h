#pragma once

#include <tilestep/analysis/detector.h>

namespace tilestep {

/// The first `most` moving entities, of those from `first` up to `end`, that overlap solid area in `state`.
[[nodiscard]] std::vector<Finding> findSpawnsInSolid(const Simulation& simulation, const State& state, int first,
                                                     int end, std::size_t most = SIZE_MAX);

} // namespace tilestep
