#pragma once

#include "judged_move.h"

// Once a judge has found a move wrong, these measure by how much, name what it met, and put that in words.

namespace tilestep {

[[nodiscard]] Finding embeddedFault(const JudgedMove& judged);
[[nodiscard]] Finding outOfBoundsFault(const JudgedMove& judged);
[[nodiscard]] Finding tunnelledFault(const JudgedMove& judged);

/// How a move fared along one axis, in pixels toward `side`.
struct AxisProgress {
    Side side = Side::Down;
    double made = 0;
    double shortfall = 0;
};

[[nodiscard]] Finding pushedBackFault(const JudgedMove& judged, const AxisProgress& progress);
[[nodiscard]] Finding snaggedFault(const JudgedMove& judged, const AxisProgress& progress);
[[nodiscard]] Finding notFlushFault(const JudgedMove& judged, const AxisProgress& progress);

/// Absent unless the move needs more substeps than its resolver takes.
[[nodiscard]] std::optional<Finding> substepCapFault(const JudgedMove& judged);

} // namespace tilestep
