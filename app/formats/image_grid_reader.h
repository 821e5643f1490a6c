#pragma once

#include <tilestep/io/level_json.h>

namespace tilestep {

/// Reads an image with a pixel for each cell. The background becomes 0, and every other colour an id with that
/// `color`. A warning says what was taken as solid.
[[nodiscard]] Result<LoadedLevel> readImageGrid(const std::string& bytes);

} // namespace tilestep
