#pragma once

#include <tilestep/resolve/move.h>

#include <vector>

namespace tilestep {

/// The part of TrueGeometry that knows collision shapes. It works on the edges as they were drawn, and not on the
/// trapezoids into which the resolvers have them cut.
class TrueShapes {
public:
    /// Both must outlive it. Unless `known`, it finds no shape anywhere.
    TrueShapes(const TileMap& map, const Move& move, bool known)
        : m_map(map), m_move(move), m_any(known && map.hasCollisionShapes())
    {
    }

    [[nodiscard]] bool any() const { return m_any; }

    /// The greatest rise over run of an edge that is ground.
    [[nodiscard]] double steepest() const;

    /// Whether a solid shape passes through `area` or holds it. Touching does not count, here and below.
    [[nodiscard]] bool overlapsSolid(const Box& area) const;

    /// Whether a shape in `area` could stop a box that moves toward `side`. A slanted edge can do so from `margin`
    /// away.
    [[nodiscard]] bool mayBlock(const Box& area, Side side, double margin) const;

    /// Whether `area` has a slanted edge that can be walked on, or a solid one that is too steep for that.
    [[nodiscard]] bool hasRamp(const Box& area) const;
    [[nodiscard]] bool hasSlantedWall(const Box& area) const;

    /// Whether `band` has an edge or a corner that could be a floor (Down) or a ceiling (Up).
    [[nodiscard]] bool hasSurface(const Box& band, Side side) const;

    /// Whether `area` has an edge that may or may not hold up a box that touches it.
    [[nodiscard]] bool hasDoubtfulFloor(const Box& area) const;

    /// Adds rectangles of no area that lie on the solid edges in `region`, too close for a box of `size` to pass.
    void addPosts(const Box& region, Vec2 size, std::vector<Box>& rectangles) const;

private:
    struct Edge {
        Segment segment; ///< in the map's pixels
        bool isSolid;    ///< or else it is one-way

        [[nodiscard]] bool isSlanted() const
        {
            return segment.from.x != segment.to.x && segment.from.y != segment.to.y;
        }
        [[nodiscard]] bool isSteeperThan(double gradient) const
        {
            return std::abs(segment.to.y - segment.from.y) > gradient * std::abs(segment.to.x - segment.from.x);
        }
    };

    /// Whether any edge that could stop the mover passes through `area` and is accepted.
    template <typename Accept>
    [[nodiscard]] bool hasEdge(const Box& area, Accept accept) const;

    [[nodiscard]] bool isInsideSolid(Vec2 point) const;

    const TileMap& m_map;
    const Move& m_move;
    bool m_any;
};

} // namespace tilestep
