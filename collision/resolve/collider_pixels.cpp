#include "collider_pixels.h"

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

Box pixelsOf(const Collider& collider)
{
    const Box& area = collider.area;
    return {std::floor(area.x), std::floor(area.y), std::ceil(area.w), std::ceil(area.h)};
}

std::int64_t countOnCollider(const Silhouette& silhouette, const Collider& collider)
{
    if (collider.shape && collider.shape->type == Shape::Type::Slope)
        return countOnSlope(silhouette, collider.area, *collider.shape);
    if (!collider.shape || collider.shape->type != Shape::Type::Mask)
        return silhouette.countIn(pixelsOf(collider));

    const Mask& mask = collider.shape->mask;
    const Pixel corner = Pixel::containing(collider.area.position());
    if (mask.width() <= collider.area.w && mask.height() <= collider.area.h)
        return silhouette.countOn({mask, corner});
    const Mask clipped(floorToInt(collider.area.w), floorToInt(collider.area.h),
                       [&](int x, int y) { return mask.at(x, y); });
    return silhouette.countOn({clipped, corner});
}

} // namespace tilestep
