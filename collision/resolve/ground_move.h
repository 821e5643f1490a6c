#pragma once

#include <tilestep/resolve/move.h>

namespace tilestep {

/// Gives the result of `smooth`, to the last bit, for a move of at most a tile that has only ground near it: slopes,
/// masks, platforms, shapes and obstacles that all stay under the box. Returns false, and leaves `end` alone, if
/// something stands in the way or the outcome hangs on a hair.
[[nodiscard]] bool resolveOverGround(const TileMap& map, const Move& move, Resolution& end);

} // namespace tilestep
