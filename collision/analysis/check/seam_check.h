#pragma once

#include <tilestep/analysis/level_check.h>

namespace tilestep {

/// The problems of a room's place in its project: blocked_opening, rooms_overlap and room_off_grid.
[[nodiscard]] std::vector<Problem> checkSeams(const Simulation& simulation);

} // namespace tilestep
