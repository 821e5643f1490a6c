#pragma once

#include <tilestep/resolve/expanded_collider.h>

namespace tilestep {

/// The horizontal sweep of the `smooth` resolver: it carries a box along exactly, up slopes, down them when grounded,
/// and up low steps, until the distance is covered or something stops it.
///
/// The box's path is a polyline. At each corner the walk looks at what the box touches, which gives the next
/// gradient, and then advances to the first place where that could change.
class GroundWalk {
public:
    /// `box` does not overlap solid area, and `distance` is not zero.
    GroundWalk(const TileMap& map, const Move& move, const Box& box, double distance, Tracer tracer);

    /// Returns whether the sweep was cut short.
    bool run();

    [[nodiscard]] Box box() const { return m_size.at(Vec2{m_direction * m_u + 0.0, m_y}); }

private:
    struct Touch {
        Collider collider;
        ExpandedCollider expanded;
    };

    /// What the box touches where it is, looking ahead.
    struct Surroundings {
        std::optional<Touch> face;    ///< the tallest thing that stands in the way
        std::optional<Touch> ground;  ///< the surface underfoot that rises most
        std::optional<Touch> ceiling; ///< the surface overhead that descends most
        bool standing = false;        ///< something is underfoot, if only at the trailing corner
    };

    template <typename Visit>
    void forEachExpanded(const Box& region, Visit visit) const;

    [[nodiscard]] double justAhead() const;
    [[nodiscard]] Surroundings surroundings() const;
    [[nodiscard]] double gradientFrom(const Surroundings& here) const;
    [[nodiscard]] bool meetsCeiling(const Surroundings& here) const;
    [[nodiscard]] bool stepUp(const Surroundings& here);
    [[nodiscard]] double whereItMeets(const Profile& wall, double gradient) const;
    [[nodiscard]] double nextCorner(double gradient) const;
    void advance(const std::optional<Touch>& ground, double gradient);

    const TileMap& m_map;
    const Move& m_move;
    Tracer m_tracer;
    Box m_size;
    double m_slack;
    Side m_side;
    int m_direction;
    double m_u;
    double m_y;
    double m_end;
    bool m_following; ///< the box keeps to descending ground
};

} // namespace tilestep
