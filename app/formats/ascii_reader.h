#pragma once

#include <tilestep/io/level_json.h>

namespace tilestep {

/// Reads a map drawn with a character for each cell. Each character becomes an id that is named after it, and the
/// first `@`, or failing that `P`, is where the hero starts. A warning says what was taken as solid.
[[nodiscard]] Result<LoadedLevel> readAscii(const std::string& bytes);

} // namespace tilestep
