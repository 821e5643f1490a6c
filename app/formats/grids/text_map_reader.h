#pragma once

#include "bare_grid.h"

namespace tilestep {

/// Reads a map drawn with a character for each cell. Each character becomes an id that is named after it, and the
/// first `@`, or failing that `P`, is where the hero starts.
[[nodiscard]] Result<BareGrid> readTextMap(const std::string& bytes);

} // namespace tilestep
