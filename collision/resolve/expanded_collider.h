#pragma once

#include <tilestep/resolve/colliders.h>

namespace tilestep {

/// A height that is level, then a straight ramp from `u0` to `u1`, then level again.
struct Profile {
    double u0 = 0;
    double u1 = 0;
    double y0 = 0;
    double y1 = 0;

    [[nodiscard]] double at(double u) const
    {
        if (u <= u0)
            return y0;
        return u >= u1 ? y1 : y0 + (y1 - y0) * (u - u0) / (u1 - u0);
    }

    /// The gradient just after `u`.
    [[nodiscard]] double gradientAfter(double u) const { return u >= u0 && u < u1 ? (y1 - y0) / (u1 - u0) : 0; }

    [[nodiscard]] Profile mirrored() const { return {-u1, -u0, y1, y0}; }
};

/// The positions of a box's top-left corner at which it would overlap a collider: the collider grown by the box's size.
/// This turns sweeping a box past shapes into walking a point past convex regions.
///
/// The horizontal coordinate `u` is x when travelling right and -x when travelling left, so that one piece of code
/// serves both directions and treats them alike.
struct ExpandedCollider {
    double enter = 0; ///< the box overlaps the collider's columns for u between `enter` and `exit`
    double exit = 0;
    Profile top;     ///< y of a box resting on the collider
    Profile bottom;  ///< y of a box touching it from below
    Segment surface; ///< the collider's own upper edge, in map pixels

    /// A mask counts as its bounding box. `direction` is +1 or -1.
    ExpandedCollider(const Collider& collider, Vec2 boxSize, int direction = 1);

    [[nodiscard]] bool spansColumn(double u, double slack) const { return u > enter + slack && u < exit - slack; }
    [[nodiscard]] bool spansRow(double u, double y, double slack) const
    {
        return y > top.at(u) + slack && y < bottom.at(u) - slack;
    }

    /// Where a point that is inside at height `y` gets out, going on toward `exit`.
    [[nodiscard]] double exitAt(double y) const;
};

/// Whether a box overlaps a collider's area as `smooth` sees it, by more than rounding.
[[nodiscard]] bool overlaps(const Box& box, const Collider& collider);

} // namespace tilestep
