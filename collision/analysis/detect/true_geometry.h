#pragma once

#include <tilestep/analysis/detect/true_shapes.h>
#include <tilestep/resolve/resolver.h>

namespace tilestep {

/// The built-in resolver whose code `resolver` runs, whatever it says of itself. Null if there is none.
[[nodiscard]] const Resolver* builtInBehind(const Resolver& resolver);

/// What is solid for one move, by the shapes that its resolver knows. It shares no code with the resolvers, so that it
/// can judge them. Overlaps of up to kTolerance do not count.
class TrueGeometry {
public:
    static constexpr double kTolerance = 1e-6;

    /// All three must outlive it.
    TrueGeometry(const TileMap& map, const Resolver& resolver, const Move& move)
        : m_map(map), m_resolver(resolver), m_move(move), m_shapes(map, move, resolver.knowsShapes)
    {
    }

    /// Whether the mover, with its box at `box`, overlaps a solid tile, a solid collision shape or an obstacle.
    [[nodiscard]] bool isEmbedded(const Box& box) const;
    [[nodiscard]] bool overlapsObstacle(const Box& box) const;

    /// Whether it reaches past a solid edge of the map. A resolver that knows no shapes may take a pit for open or for
    /// solid, so a box in one is then neither out of bounds nor free.
    [[nodiscard]] bool isOutOfBounds(const Box& box) const;

    [[nodiscard]] bool isFree(const Box& box) const;

    /// Whether anything that can stop a box moving toward `side` lies in `area`. A tile's shape counts as its whole
    /// cell.
    [[nodiscard]] bool mayBlock(const Box& area, Side side) const;

    /// Whether the resolver may rightly lift or lower a box in `area`, on a slope or a step.
    [[nodiscard]] bool mayClimb(const Box& area) const;

    /// Whether a slanted wall may rightly turn aside a box whose move begins and ends in `area`.
    [[nodiscard]] bool maySlide(const Box& area) const;

    /// Whether a floor (Down) or a ceiling (Up) could touch that side of `area`, somewhere along its width, with the
    /// area moved down by anything from 0 to `shift` pixels.
    [[nodiscard]] bool hasSurface(const Box& area, Side side, double shift) const;

    /// Whether a move that ends at `box` is sure to belong on the ground: it rests on something, or a grounded move has
    /// left it just above a floor that it could have kept to.
    [[nodiscard]] bool hasGroundFor(const Box& box) const;

    /// Whether a free way that keeps to one direction on each axis leads from one free box to the other. Where
    /// mayClimb(), it may go both up and down, and where maySlide(), both left and right.
    [[nodiscard]] bool isJoined(const Box& from, const Box& to) const;

    /// The area that the resolver takes a box to fill.
    [[nodiscard]] Box footprint(const Box& box) const
    {
        return m_resolver.grain == Resolver::Grain::Pixel ? Silhouette(box, m_move.mask).bounds() : box;
    }

private:
    [[nodiscard]] bool leavesMap(const Box& area, bool pitsAreOpen) const;
    [[nodiscard]] bool touchesObstacle(const Box& area) const;

    /// Of a plank, ladder or ledge: whether its kind can stop a box that moves toward `side`, and whether this one
    /// holds up this mover.
    [[nodiscard]] bool mayBlockOneWay(Cell cell, Side side) const;
    [[nodiscard]] bool holdsFromAbove(Cell cell) const;

    /// The solid shape in a cell, of Type::None if it is all solid. Null if nothing in it is solid area.
    [[nodiscard]] const Shape* solidShapeAt(Cell cell) const;

    /// The heights that a cell's floor (Down) or ceiling (Up) takes across the width of `area`, as a box.
    [[nodiscard]] std::optional<Box> surfaceIn(Cell cell, const Box& area, Side side) const;

    /// Rectangles near `region` that lie within its solid area, and leave no gap in it for a box of `size`.
    [[nodiscard]] std::vector<Box> innerRectangles(const Box& region, Vec2 size) const;

    [[nodiscard]] bool overlapsCollisionShape(const Box& box) const;

    /// Whether going across and then up or down, or the other way round, plainly meets nothing.
    [[nodiscard]] bool isPlainlyJoined(const Box& from, const Box& to) const;

    /// The positions that a move from `start` to `end` can pass through.
    [[nodiscard]] Box leeway(Vec2 start, Vec2 end, bool climbs, bool slides) const;

    const TileMap& m_map;
    const Resolver& m_resolver;
    const Move& m_move;
    TrueShapes m_shapes;
};

} // namespace tilestep
