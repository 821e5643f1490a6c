#pragma once

#include <tilestep/geometry/silhouette.h>

#include <vector>

namespace tilestep {

/// A closed outline, convex or not. What is inside follows the even-odd rule.
struct Polygon {
    std::vector<Vec2> points;

    [[nodiscard]] bool contains(Vec2 point) const;

    friend bool operator==(const Polygon&, const Polygon&) = default;
};

/// The number of opaque pixels whose centre is outside `polygon`. Where a slanted edge crosses a silhouette that is
/// more than limits::kExactPixelsPerSide both wide and high, it is a close estimate.
[[nodiscard]] std::int64_t countOutside(const Silhouette& silhouette, const Polygon& polygon);

} // namespace tilestep
