#include "piece_pixels.h"

namespace tilestep {
namespace {

std::int64_t countOnSlope(const Silhouette& silhouette, const Box& cell, const Shape& slope)
{
    const Box common = intersection(silhouette.bounds(), cell);
    std::int64_t total = 0;
    for (int x = floorToInt(common.x); x < common.right(); ++x) {
        const double height = (slope.left + (slope.right - slope.left) * (x + 0.5 - cell.x) / cell.w) * cell.h;
        // A centre that lies exactly on the line is solid, however the line was rounded.
        const double pixels = std::floor(height + 0.5 + 1e-9);
        total += silhouette.countIn({x + 0.0, slope.ceiling ? cell.y : cell.bottom() - pixels, 1, pixels});
    }
    return total;
}

} // namespace

Box pixelsOf(const Piece& piece)
{
    const Box& area = piece.area;
    return {std::floor(area.x), std::floor(area.y), std::ceil(area.w), std::ceil(area.h)};
}

std::int64_t countOnPiece(const Silhouette& silhouette, const Piece& piece)
{
    if (piece.shape && piece.shape->type == Shape::Type::Slope)
        return countOnSlope(silhouette, piece.area, *piece.shape);
    if (!piece.shape || piece.shape->type != Shape::Type::Mask)
        return silhouette.countIn(pixelsOf(piece));

    const Mask& mask = piece.shape->mask;
    const Pixel corner = Pixel::containing(piece.area.position());
    if (mask.width() <= piece.area.w && mask.height() <= piece.area.h)
        return silhouette.countOn({mask, corner});
    const Mask clipped(floorToInt(piece.area.w), floorToInt(piece.area.h), [&](int x, int y) { return mask.at(x, y); });
    return silhouette.countOn({clipped, corner});
}

} // namespace tilestep
