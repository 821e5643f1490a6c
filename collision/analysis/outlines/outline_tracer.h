#pragma once

#include <tilestep/geometry/polygon.h>

namespace tilestep {

/// The closed lines around the union of shapes that do not overlap, and whose sloping edges are not shared.
/// `polygons` run clockwise. Shapes that meet only at a corner get a line each.
[[nodiscard]] std::vector<Polygon> traceOutlines(std::span<const Box> boxes, std::span<const Polygon> polygons);

} // namespace tilestep
