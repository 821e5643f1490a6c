#pragma once

#include <tilestep/world/art.h>
#include <tilestep/world/tile.h>

#include <QImage>

namespace tilestep {

/// Where a tile lies in its sheet's image.
[[nodiscard]] QRect tileRect(const Tileset& tileset, int index);

/// The same, of all from one tile to another.
[[nodiscard]] inline Box tileBox(const Tileset& tileset, int first, std::optional<int> last = {})
{
    const QRectF rect = tileRect(tileset, first) | tileRect(tileset, last.value_or(first));
    return {rect.x(), rect.y(), rect.width(), rect.height()};
}

/// Sets a tileset's columns and tile count to the whole tiles that fit an image of `size`.
void cutSheet(Tileset& tileset, QSize size);

/// The pixels of an image that are at least half opaque.
[[nodiscard]] Result<Mask> maskFromAlpha(const QImage& image);

/// The pixels that a slope or mask shape fills in a tile of `size`. Any other shape fills the tile.
[[nodiscard]] Mask shapePixels(const Shape& shape, QSize size);

/// The simplest shape that fits a tile's opaque pixels: none for a full tile, else a slope, else a mask.
/// Absent for a tile that is all but empty.
[[nodiscard]] std::optional<Shape> deriveShape(const Mask& opaque);

} // namespace tilestep
