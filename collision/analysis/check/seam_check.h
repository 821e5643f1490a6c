#pragma once

#include <tilestep/analysis/level_check.h>

namespace tilestep {

/// The problems of a room's place in its project, and of what meets or crosses its seams.
[[nodiscard]] std::vector<Problem> checkSeams(const Simulation& simulation);

} // namespace tilestep
