#pragma once

#include <tilestep/analysis/level_check.h>

#include <vector>

namespace tilestep {

/// The problems of a level's collision shapes: degenerate_shape, shape_seam and shapes_ignored.
[[nodiscard]] std::vector<Problem> checkCollisionShapes(const Simulation& simulation);

} // namespace tilestep
