#pragma once

#include <tilestep/geometry/box.h>

#include <optional>
#include <span>
#include <vector>

namespace tilestep {

/// The y of a segment that runs from left to right. Beyond its ends it is level.
[[nodiscard]] inline double heightAt(const Segment& segment, double x)
{
    const auto& [from, to] = segment;
    if (x <= from.x)
        return from.y;
    return x >= to.x ? to.y : from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
}

/// The area between two segments that span the same columns, from left to right. It may have no width or no height,
/// so that it can stand for a line.
struct Trapezoid {
    Segment top;
    Segment bottom;
    Segment topEdge; ///< the whole edge of which `top` is a stretch
    Segment bottomEdge;

    [[nodiscard]] static Trapezoid ofLine(Segment line);

    [[nodiscard]] double left() const { return top.from.x; }
    [[nodiscard]] double right() const { return top.to.x; }

    /// The least y of the top, and the greatest of the bottom, between two columns.
    [[nodiscard]] double highestIn(double from, double to) const
    {
        return std::min(heightAt(top, from), heightAt(top, to));
    }
    [[nodiscard]] double lowestIn(double from, double to) const
    {
        return std::max(heightAt(bottom, from), heightAt(bottom, to));
    }

    [[nodiscard]] Box bounds() const
    {
        return Box::between({left(), std::min(top.from.y, top.to.y)}, {right(), std::max(bottom.from.y, bottom.to.y)});
    }

    /// Touching does not count.
    [[nodiscard]] bool overlaps(const Box& box) const
    {
        return box.x < right() && left() < box.right() && highestIn(box.x, box.right()) < box.bottom()
               && box.y < lowestIn(box.x, box.right());
    }

    [[nodiscard]] Trapezoid moved(Vec2 delta) const
    {
        return {top.moved(delta), bottom.moved(delta), topEdge.moved(delta), bottomEdge.moved(delta)};
    }
};

/// Cuts a polygon, which may be concave or cross itself, into trapezoids that cover its outline and what is inside by
/// the even-odd rule. Absent for a scribble so tangled that the work would be out of proportion to its points.
[[nodiscard]] std::optional<std::vector<Trapezoid>> cutIntoTrapezoids(std::span<const Vec2> corners);

} // namespace tilestep
