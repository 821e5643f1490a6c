#pragma once

#include <tilestep/resolve/move.h>

namespace tilestep {

/// Moves the entity's mask a pixel at a time against the pixels of tiles and obstacles.
///
/// The mask sits at floor(x), floor(y), and a blocked axis stops on the last free whole pixel. `down` means that the
/// mask was not rising and would touch solid one pixel lower. Options: dropThrough, stepUp, holdFlush.
[[nodiscard]] Resolution resolvePixel(const TileMap& map, const Move& move, Tracer tracer = {});

} // namespace tilestep
