#pragma once

#include <tilestep/resolve/pieces.h>

namespace tilestep {

/// Moves the entity's mask a pixel at a time against the pixels of tiles and obstacles.
///
/// The mask sits at floor(x), floor(y), and a blocked axis stops on the last free whole pixel. `down` means that the
/// mask was not rising and would touch solid one pixel lower. Options: dropThrough, stepUp, holdFlush.
[[nodiscard]] Resolution resolvePixel(const TileMap& map, const Move& move, Tracer tracer = {});

/// The number of opaque pixels on a piece's own pixels. A slope has the pixels whose centre is solid.
[[nodiscard]] std::int64_t countOnPiece(const Silhouette& silhouette, const Piece& piece);

} // namespace tilestep
