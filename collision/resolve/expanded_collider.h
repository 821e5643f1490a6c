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

    /// Where the ramp, which is not level, has the height `y`, or else its nearer end.
    [[nodiscard]] double crossing(double y) const
    {
        if (y0 < y1 ? y <= y0 : y >= y0)
            return u0;
        return (y0 < y1 ? y >= y1 : y <= y1) ? u1 : lineCrossing(y);
    }

    /// The same for the whole line on which the ramp lies.
    [[nodiscard]] double lineCrossing(double y) const { return u0 + (y - y0) * (u1 - u0) / (y1 - y0); }

    [[nodiscard]] Profile mirrored() const { return {-u1, -u0, y1, y0}; }
};

/// The positions of a box's top-left corner at which it would overlap a collider: the collider grown by the box's size.
/// This turns sweeping a box past shapes into walking a point past convex regions.
///
/// The horizontal coordinate `u` is x when travelling right and -x when travelling left, so that one piece of code
/// serves both directions and treats them alike.
///
/// An edge that is too steep to stand on is a wall: it bounds the region from the side, and `top` or `bottom` is level
/// in its place. Gaps are measured up and down to the one kind and sideways to the other, so that rounding is never
/// magnified by a gradient.
struct ExpandedCollider {
    double enter = 0; ///< the box overlaps the collider's columns for u between `enter` and `exit`
    double exit = 0;
    Profile top;     ///< y of a box resting on the collider
    Profile bottom;  ///< y of a box touching it from below
    Segment surface; ///< the collider's own upper edge, in map pixels
    std::optional<Profile> upperWall;
    std::optional<Profile> lowerWall;

    /// A mask counts as its bounding box. `direction` is +1 or -1.
    ExpandedCollider(const Collider& collider, Vec2 boxSize, int direction = 1);

    [[nodiscard]] bool spansColumn(double u, double slack) const { return u > enter + slack && u < exit - slack; }
    [[nodiscard]] bool spansRow(double u, double y, double slack) const
    {
        return y > top.at(u) + slack && y < bottom.at(u) - slack;
    }

    /// As `enter` and `exit`, but at the height `y`, where a wall may stand further in.
    [[nodiscard]] double frontAt(double y) const
    {
        const double upper = upperWall && upperWall->y1 < upperWall->y0 ? upperWall->crossing(y) : enter;
        return lowerWall && lowerWall->y1 > lowerWall->y0 ? std::max(upper, lowerWall->crossing(y)) : upper;
    }
    [[nodiscard]] double backAt(double y) const
    {
        const double upper = upperWall && upperWall->y1 > upperWall->y0 ? upperWall->crossing(y) : exit;
        return lowerWall && lowerWall->y1 < lowerWall->y0 ? std::min(upper, lowerWall->crossing(y)) : upper;
    }
    [[nodiscard]] bool spansColumnAt(double u, double y, double slack) const
    {
        return u > frontAt(y) + slack && u < backAt(y) - slack;
    }

    /// The wall, if any, on the side that a box meets by moving up or down.
    [[nodiscard]] const std::optional<Profile>& wallMet(Side side) const
    {
        return side == Side::Down ? upperWall : lowerWall;
    }

    /// The height at which a point that moves up or down at `u` gets in, or gets `depth` sideways into a wall.
    [[nodiscard]] double heightMet(Side side, double u, double depth = 0) const;

    /// The share of a straight move after which a point gets in, if it starts outside and goes deeper than `slack`.
    [[nodiscard]] std::optional<double> entryAlong(Vec2 from, Vec2 delta, double slack) const;

    /// Where a point that is inside at height `y` gets out, going on toward `exit`.
    [[nodiscard]] double exitAt(double y) const;
};

/// The smallest box around those opaque pixels of a tile's mask that fit in the tile. There is at least one.
[[nodiscard]] Box opaqueBoundsWithin(const Mask& mask, Vec2 tileSize);

/// Whether a box overlaps a collider's area as `smooth` sees it, by more than rounding.
[[nodiscard]] bool overlaps(const Box& box, const Collider& collider);

} // namespace tilestep
