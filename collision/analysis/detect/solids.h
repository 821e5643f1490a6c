#pragma once

#include <tilestep/geometry/polygon.h>
#include <tilestep/world/collision_shape.h>

namespace tilestep {

/// Something that can stop a mover, as a plain outline.
struct Solid {
    enum class Sort : std::uint8_t { FullTile, Slope, Shape, Entity, MapEdge };

    Sort sort = Sort::FullTile;
    Polygon outline;
    Box bounds;
    bool isLine = false;
    bool isOneWay = false; ///< it may stop a mover, but there is nothing wrong with being in it
    double moved = 0;      ///< pixels, in this frame
    std::optional<Cell> cell;
    std::string name; ///< empty if its cell or its sort says all

    [[nodiscard]] static Solid ofBox(Sort sort, const Box& box);
    [[nodiscard]] static Solid ofShape(Sort sort, const CollisionShape& shape, Vec2 origin);

    /// Whether an edge that is neither level nor upright passes through `area`.
    [[nodiscard]] bool slantsThrough(const Box& area) const;
};

/// All that is within `radius` of `core`: a box, a circle or a capsule.
struct RoundedBox {
    Box core;
    double radius = 0;

    /// With `isRound`, the capsule that fills `box`, which is a circle if that is square.
    [[nodiscard]] static RoundedBox in(const Box& box, bool isRound);

    /// Without a rim of `depth` pixels, though never without its middle.
    [[nodiscard]] RoundedBox eroded(double depth) const;
    [[nodiscard]] RoundedBox moved(Vec2 delta) const { return {core.moved(delta), radius}; }

    [[nodiscard]] bool meets(const Solid& solid) const;

    /// The shortest move along an axis that takes it out of a solid that it meets, to nine digits or so.
    [[nodiscard]] double depthIn(const Solid& solid) const;
};

/// How far `box` can go toward `side` before it meets `solid`. Absent if that is more than `most`.
[[nodiscard]] std::optional<double> gapTo(const Solid& solid, const Box& box, Side side, double most);

} // namespace tilestep
