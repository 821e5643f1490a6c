#pragma once

#include <tilestep/analysis/level_check.h>

namespace tilestep {

/// Links to nothing, items that are needed but never given, and fields that no player has.
[[nodiscard]] std::vector<Problem> checkTouchRules(const Simulation& simulation);

} // namespace tilestep
