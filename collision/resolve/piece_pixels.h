#pragma once

#include <tilestep/resolve/pieces.h>

namespace tilestep {

/// The whole pixels that a piece's area fills. Only an obstacle can lie off them.
[[nodiscard]] Box pixelsOf(const Piece& piece);

/// The number of opaque pixels on a piece's own pixels. A slope has the pixels whose centre is solid.
[[nodiscard]] std::int64_t countOnPiece(const Silhouette& silhouette, const Piece& piece);

} // namespace tilestep
