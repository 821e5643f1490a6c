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

/// The opaque pixels whose square overlaps a trapezoid at some time on its way along `step`.
std::int64_t countOnTrapezoid(const Silhouette& silhouette, const Trapezoid& part, Vec2 step = {})
{
    constexpr double kRim = 1e-7;
    const Box square = Box{0, 0, 1, 1}.swept(step).grown(-kRim);
    const int end = ceilToInt(std::min(silhouette.bounds().right(), part.right() - square.x));
    std::int64_t total = 0;
    for (int x = floorToInt(std::max(silhouette.bounds().x, part.left() - square.right() + 1)); x < end; ++x) {
        const double top = std::floor(part.highestIn(x + square.x, x + square.right()) - square.bottom()) + 1;
        const double bottom = std::ceil(part.lowestIn(x + square.x, x + square.right()) - square.y);
        total += bottom > top ? silhouette.countIn({x + 0.0, top, 1, bottom - top}) : 0;
    }
    return total;
}

/// The side of a trapezoid that `box` has come up against on its way toward `side`.
Segment edgeFacing(const Trapezoid& part, const Box& box, Side side)
{
    if (axisOf(side) == Axis::Y)
        return side == Side::Down ? part.topEdge : part.bottomEdge;
    const Segment upright =
        side == Side::Right ? Segment{part.top.from, part.bottom.from} : Segment{part.top.to, part.bottom.to};
    if (box.bottom() <= upright.from.y + slackFor(box))
        return part.topEdge;
    return box.y >= upright.to.y - slackFor(box) ? part.bottomEdge : upright;
}

} // namespace

Test Collider::metBy(const Box& box, Verdict verdict, Side side, double amount) const
{
    Test found = test(verdict, side, amount);
    if (part)
        found.surface = edgeFacing(placedPart(), box, side);
    return found;
}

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

Collider colliderOf(const PlacedShape& placed, const Trapezoid& part)
{
    return {.subject = placed.id, .area = part.bounds().moved(placed.origin), .part = &part, .origin = placed.origin};
}

std::optional<Collider> colliderOf(const TileMap& map, const Move& move, const PlacedShape& placed,
                                   const Trapezoid& part)
{
    using Role = CollisionShape::Role;
    Collider collider = colliderOf(placed, part);
    collider.steepest = steepestGround(map, move.options);
    const Role role = placed.shape->role;
    if (role == Role::Deadly || (role != Role::Solid && collider.isWall(part.topEdge)))
        return std::nullopt;
    if (role == Role::Ladder) {
        constexpr double kAbove = 1e-2;
        const Vec2 above = placed.origin + (part.top.from + part.top.to) / 2 - Vec2{0, kAbove};
        if (ShapeLookup(map).ladderIn(Box{}.at(above).grown(kAbove / 100)))
            return std::nullopt;
    }
    if (!placed.blocksGroup(move.group))
        collider.kind = Collider::Kind::OtherGroup;
    else if (role != Role::Solid)
        collider.kind = Collider::Kind::OneWay;
    return collider;
}

std::optional<Collider> colliderAt(const TileMap& map, Cell cell, std::string_view group)
{
    Collider collider{.subject = cell, .area = map.boundsOf(cell)};
    if (!map.isSpecial(cell))
        return map.isSolid(cell) ? std::optional(collider) : std::nullopt;

    const Tile& tile = *map.tileAt(cell);
    if (!tile.collisionShapes.empty())
        return std::nullopt;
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
        present = !above || !above->hasShape(Shape::Type::Ladder);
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
    const Vec2 corner{std::floor(area.x), std::floor(area.y)};
    if (collider.part)
        return Box::between(corner, {std::ceil(area.right()), std::ceil(area.bottom())});
    return {corner.x, corner.y, std::ceil(area.w), std::ceil(area.h)};
}

std::int64_t countOnCollider(const Silhouette& silhouette, const Collider& collider)
{
    if (collider.part)
        return countOnTrapezoid(silhouette, collider.placedPart());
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

std::int64_t countMeeting(const Silhouette& before, const Silhouette& after, Side side, const Collider& collider)
{
    if (!collider.part || countOnCollider(before, collider) > 0)
        return countOnCollider(after, collider);
    return countOnTrapezoid(before, collider.placedPart(), Vec2::along(axisOf(side), signOf(side)));
}

bool reachesBelowTop(const Silhouette& silhouette, Side side, const Collider& collider)
{
    Trapezoid below = collider.placedPart();
    below.bottom.from.y = below.bottom.to.y = std::max(collider.area.bottom(), silhouette.bounds().bottom());
    if (countOnTrapezoid(silhouette, below) > 0)
        return true;
    if (axisOf(side) != Axis::X)
        return false;
    const Segment nearSide =
        side == Side::Right ? Segment{below.top.from, below.bottom.from} : Segment{below.top.to, below.bottom.to};
    return countOnTrapezoid(silhouette, Trapezoid::ofLine(nearSide), {signOf(side) + 0.0, 0}) > 0;
}

} // namespace tilestep
