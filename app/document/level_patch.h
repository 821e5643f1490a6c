#pragma once

#include "level_diff.h"

// A patch tells a large level from an earlier version of it in little room. It is itself a level: the later one, with
// each grid cut down to the chunks that were edited, stacked from top to bottom.

namespace tilestep {

/// Absent if the levels differ in size or in their number of layers, or in so many cells that it would save little.
[[nodiscard]] std::optional<Level> patchOf(const LevelDiff& diff);

/// The later level again. Absent if `patch` is not one that fits `earlier`.
[[nodiscard]] std::optional<Level> patched(const Level& earlier, Level patch);

} // namespace tilestep
