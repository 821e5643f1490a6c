#pragma once

#include "bare_grid.h"

namespace tilestep {

/// Reads an image with a pixel for each cell. The background becomes 0, and every other colour an id with that
/// `color`.
[[nodiscard]] Result<BareGrid> readImageGrid(const std::string& bytes);

/// Fails if the header alone rules the image out.
[[nodiscard]] Result<> opensAsImageGrid(const std::string& opening);

} // namespace tilestep
