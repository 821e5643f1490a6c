#pragma once

#include <tilestep/resolve/move.h>
#include <tilestep/world/shape_lookup.h>

namespace tilestep {

/// Something that can stop a box, as the resolvers that know shapes see it: a tile, a part of a collision shape, an
/// obstacle, or all that lies beyond one edge of the map.
struct Collider {
    enum class Kind : std::uint8_t { Solid, OneWay, Ledge, OtherGroup };

    Subject subject;
    Box area; ///< the whole cell, for a tile
    Kind kind = Kind::Solid;
    const Shape* shape = nullptr; ///< set for slopes, masks and ledges

    const Trapezoid* part = nullptr; ///< set for a collision shape, and measured from `origin`
    Vec2 origin;
    double steepest = 1; ///< an edge of the part is a wall if it rises by more than this for each pixel across

    [[nodiscard]] Trapezoid placedPart() const { return part->moved(origin); }

    [[nodiscard]] bool isWall(const Segment& edge) const
    {
        constexpr double kLeeway = 1 + 1e-9;
        return std::abs(edge.to.y - edge.from.y) > steepest * kLeeway * (edge.to.x - edge.from.x);
    }

    /// Whether it stops a box that comes from outside, moving toward `side`.
    [[nodiscard]] bool blocksEntry(Side side, const ResolverOptions& options) const
    {
        switch (kind) {
        case Kind::Solid: return true;
        case Kind::OneWay: return side == Side::Down && !options.dropThrough;
        case Kind::Ledge: return side != shape->direction;
        case Kind::OtherGroup: break;
        }
        return false;
    }

    [[nodiscard]] Test test(Verdict verdict, Side side, double amount = 0) const
    {
        return {.verdict = verdict, .subject = subject, .area = area, .side = side, .amount = amount};
    }

    /// As test(), with the edge of a collision shape that `box` met on that side.
    [[nodiscard]] Test metBy(const Box& box, Verdict verdict, Side side, double amount = 0) const;

    /// Why a collider that is not solid let through a box that moved toward `side` with its bottom edge at `feet`.
    [[nodiscard]] Test passed(Side side, double feet, const ResolverOptions& options) const;
};

/// Whether nothing in the cell could stop any box.
[[nodiscard]] inline bool isVacant(const TileMap& map, Cell cell)
{
    return !map.isSolid(cell) && !map.isSpecial(cell);
}

/// The steepest ground that a box can walk on, as rise over run. Any slope that a tile can have is ground.
[[nodiscard]] inline double steepestGround(const TileMap& map, const ResolverOptions& options)
{
    return std::max(map.hasCollisionShapes() ? options.maxSlope : 1, map.tileSize().y / map.tileSize().x);
}

/// A part of a collision shape as something solid, whatever its role.
[[nodiscard]] Collider colliderOf(const PlacedShape& placed, const Trapezoid& part);

/// The collider of a part of a collision shape, if it has one. What is deadly has none, nor has the steep top of
/// something one-way, nor a ladder that goes on above.
[[nodiscard]] std::optional<Collider> colliderOf(const TileMap& map, const Move& move, const PlacedShape& placed,
                                                 const Trapezoid& part);

/// Calls `visit(collider)` for the colliders of the collision shapes that overlap `region`.
template <typename Visit>
void forEachShapeCollider(const TileMap& map, const Move& move, const Box& region, Visit visit)
{
    ShapeLookup(map).forEachPart(region, [&](const PlacedShape& placed, const Trapezoid& part) {
        if (const auto collider = colliderOf(map, move, placed, part))
            visit(*collider);
    });
}

/// The collider in a cell of the map, if there is one, collision shapes aside. A ladder has one only in its topmost
/// tile.
[[nodiscard]] std::optional<Collider> colliderAt(const TileMap& map, Cell cell, std::string_view group);

/// What lies beyond one edge of the map, as far as it concerns `region`.
[[nodiscard]] Collider colliderBeyond(const TileMap& map, Side side, const Box& region);

/// Calls `visit(collider)` for every collider whose area overlaps `region`. The work is bounded by the map's size.
template <typename Visit>
void forEachCollider(const TileMap& map, const Move& move, const Box& region, Visit visit)
{
    using Ref = FunctionRef<void(const Collider&)>;
    if constexpr (kSharesCode<Visit, Ref>)
        return forEachCollider(map, move, region, Ref(visit));
    for (const Cell cell : map.cellsUnder(region).clippedTo(map.range())) {
        if (!map.isSpecial(cell)) {
            if (map.isSolid(cell))
                visit(Collider{.subject = cell, .area = map.boundsOf(cell)});
        } else if (const auto collider = colliderAt(map, cell, move.group)) {
            visit(*collider);
        }
    }
    if (map.hasCollisionShapes()) [[unlikely]]
        forEachShapeCollider(map, move, region, visit);
    for (const Side side : kSides) {
        if (signOf(side) * (region.edge(side) - map.bounds().edge(side)) > 0 && !map.pits().has(side))
            visit(colliderBeyond(map, side, region));
    }
    for (int index = 0; index < std::ssize(move.obstacles); ++index) {
        if (overlaps(move.obstacles[index], region))
            visit(Collider{.subject = ObstacleIndex{index}, .area = move.obstacles[index]});
    }
}

/// Adds the vacant cells of `region` to the open stage, so that a trace shows all that was looked at.
void traceVacantCells(const TileMap& map, const Box& region, Side side, Tracer tracer);
/// Adds the vacant cells of `region`, and why each collider there that is not solid let the box through. The sweep
/// began with the box's bottom edge at `feet`.
void tracePassed(const TileMap& map, const Move& move, const Box& region, Side side, double feet, Tracer tracer);

/// The distance within which two edges count as touching, so that rounding never shows.
[[nodiscard]] inline double slackFor(const Box& box)
{
    // Near the coordinate limit, neighbouring doubles are themselves more than 1e-7 apart.
    const double magnitude = std::max(std::abs(box.x) + box.w, std::abs(box.y) + box.h);
    return std::min({std::max(1e-7, magnitude * 5e-16), box.w / 4, box.h / 4});
}

/// The whole pixels that a collider's area fills. Only an obstacle or a collision shape can lie off them.
[[nodiscard]] Box pixelsOf(const Collider& collider);

/// The number of opaque pixels on a collider's own pixels. A slope has the pixels whose centre is solid, and a
/// collision shape all that it overlaps.
[[nodiscard]] std::int64_t countOnCollider(const Silhouette& silhouette, const Collider& collider);

/// The number of opaque pixels that a step of one pixel toward `side` would put on a collider, or take across it: a
/// line between two pixels has none of its own.
[[nodiscard]] std::int64_t countMeeting(const Silhouette& before, const Silhouette& after, Side side,
                                        const Collider& collider);

/// Whether any opaque pixel is lower than the top of a part of a collision shape, or would be after a step toward
/// `side` into its columns.
[[nodiscard]] bool reachesBelowTop(const Silhouette& silhouette, Side side, const Collider& collider);

} // namespace tilestep
