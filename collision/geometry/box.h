#pragma once

#include <tilestep/geometry/contacts.h>

namespace tilestep {

/// An axis-aligned box that covers [x, x + w) by [y, y + h), in pixels.
struct Box {
    double x = 0;
    double y = 0;
    double w = 0;
    double h = 0;

    [[nodiscard]] static constexpr Box between(Vec2 low, Vec2 high)
    {
        return {low.x, low.y, high.x - low.x, high.y - low.y};
    }

    [[nodiscard]] constexpr double right() const { return x + w; }
    [[nodiscard]] constexpr double bottom() const { return y + h; }
    [[nodiscard]] constexpr Vec2 position() const { return {x, y}; }
    [[nodiscard]] constexpr Vec2 size() const { return {w, h}; }
    [[nodiscard]] constexpr Vec2 centre() const { return {x + w / 2, y + h / 2}; }
    [[nodiscard]] constexpr bool empty() const { return w <= 0 || h <= 0; }

    [[nodiscard]] constexpr double low(Axis axis) const { return position()[axis]; }
    [[nodiscard]] constexpr double high(Axis axis) const { return position()[axis] + size()[axis]; }
    [[nodiscard]] constexpr double edge(Side side) const
    {
        return signOf(side) < 0 ? low(axisOf(side)) : high(axisOf(side));
    }

    [[nodiscard]] constexpr Box at(Vec2 corner) const { return {corner.x, corner.y, w, h}; }
    [[nodiscard]] constexpr Box at(Axis axis, double coordinate) const
    {
        return axis == Axis::X ? Box{coordinate, y, w, h} : Box{x, coordinate, w, h};
    }
    [[nodiscard]] constexpr Box moved(Vec2 delta) const { return at(position() + delta); }
    [[nodiscard]] constexpr Box moved(Axis axis, double distance) const { return at(axis, low(axis) + distance); }

    /// Larger by `margin` on every side; a negative margin shrinks it.
    [[nodiscard]] constexpr Box grown(double margin) const
    {
        return {x - margin, y - margin, w + 2 * margin, h + 2 * margin};
    }

    /// The smallest box that holds this one both before and after a move by `delta`.
    [[nodiscard]] constexpr Box swept(Vec2 delta) const
    {
        return {x + std::min(delta.x, 0.0), y + std::min(delta.y, 0.0), w + std::max(delta.x, -delta.x),
                h + std::max(delta.y, -delta.y)};
    }

    /// Points on any edge are inside.
    [[nodiscard]] constexpr bool contains(Vec2 point) const
    {
        return point.x >= x && point.x <= right() && point.y >= y && point.y <= bottom();
    }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// Boxes whose edges merely touch do not overlap.
[[nodiscard]] constexpr bool overlaps(const Box& a, const Box& b)
{
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

/// The common part, which is empty() if there is none.
[[nodiscard]] constexpr Box intersection(const Box& a, const Box& b)
{
    return Box::between({std::max(a.x, b.x), std::max(a.y, b.y)},
                        {std::min(a.right(), b.right()), std::min(a.bottom(), b.bottom())});
}

/// The smallest box that holds both.
[[nodiscard]] constexpr Box hull(const Box& a, const Box& b)
{
    return Box::between({std::min(a.x, b.x), std::min(a.y, b.y)},
                        {std::max(a.right(), b.right()), std::max(a.bottom(), b.bottom())});
}

struct Segment {
    Vec2 from;
    Vec2 to;

    [[nodiscard]] constexpr Segment moved(Vec2 delta) const { return {from + delta, to + delta}; }
    [[nodiscard]] constexpr Box bounds() const { return hull(Box{}.at(from), Box{}.at(to)); }

    friend constexpr bool operator==(const Segment&, const Segment&) = default;
};

} // namespace tilestep
