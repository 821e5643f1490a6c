#include "colliders.h"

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

Test Collider::passed(Side side, double feet, const ResolverOptions& options) const
{
    if (kind == Kind::OtherGroup)
        return test(Verdict::OtherGroup, side);
    if (kind == Kind::Ledge)
        return test(Verdict::LedgePassed, shape->direction);
    if (side != Side::Down)
        return test(Verdict::OneWayNotFalling, side);
    return options.dropThrough ? test(Verdict::DroppedThrough, side)
                               : test(Verdict::OneWayFromBelow, side, feet - area.y);
}

std::optional<Collider> colliderAt(const TileMap& map, Cell cell, std::string_view group)
{
    Collider collider{.subject = cell, .area = map.boundsOf(cell)};
    if (!map.isSpecial(cell))
        return map.isSolid(cell) ? std::optional(collider) : std::nullopt;

    const Tile& tile = *map.tileAt(cell);
    const Shape& shape = tile.shape;
    bool present = true;
    switch (shape.type) {
    case Shape::Type::None: present = map.isSolid(cell); break;
    case Shape::Type::Slope:
        present = shape.left > 0 || shape.right > 0;
        collider.shape = &shape;
        break;
    case Shape::Type::Mask:
        present = shape.mask.countIn(collider.area.at(Vec2{})) > 0;
        collider.shape = &shape;
        break;
    case Shape::Type::Ladder: {
        const Tile* above = map.tileAt(cell - Cell{0, 1});
        present = !above || above->shape.type != Shape::Type::Ladder;
        collider.kind = Collider::Kind::OneWay;
        break;
    }
    case Shape::Type::OneWay: collider.kind = Collider::Kind::OneWay; break;
    case Shape::Type::Ledge:
        collider.kind = Collider::Kind::Ledge;
        collider.shape = &shape;
        break;
    }
    if (!tile.blocksGroup(group))
        collider.kind = Collider::Kind::OtherGroup;
    return present ? std::optional(collider) : std::nullopt;
}

Collider colliderBeyond(const TileMap& map, Side side, const Box& region)
{
    // Whole numbers keep the inner edge exact, and the margin keeps the outer edges out of reach.
    const Box around = hull(region, map.bounds()).grown(map.tileWidth() + map.tileHeight());
    Vec2 low{std::floor(around.x), std::floor(around.y)};
    Vec2 high{std::ceil(around.right()), std::ceil(around.bottom())};
    (signOf(side) < 0 ? high : low)[axisOf(side)] = map.bounds().edge(side);
    return {.subject = side, .area = Box::between(low, high)};
}

void traceVacantCells(const TileMap& map, const Box& region, Side side, Tracer tracer)
{
    if (!tracer)
        return;
    for (const Cell cell : map.cellsUnder(region).clippedTo(map.range())) {
        if (isVacant(map, cell))
            tracer.test([&] { return Test{.subject = cell, .area = map.boundsOf(cell), .side = side}; });
    }
}

void tracePassed(const TileMap& map, const Move& move, const Box& region, Side side, double feet, Tracer tracer)
{
    traceVacantCells(map, region, side, tracer);
    forEachCollider(map, move, region, [&](const Collider& collider) {
        if (collider.kind != Collider::Kind::Solid)
            tracer.test([&] { return collider.passed(side, feet, move.options); });
    });
}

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
