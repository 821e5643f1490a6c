#pragma once

#include <tilestep/analysis/outlines.h>

namespace tilestep {

/// Convex polygons that cover a shape, a line being taken as a pixel thick. The first two points of each are its top,
/// from left to right. Slivers, which a physics engine would refuse, are left out.
[[nodiscard]] std::vector<Polygon> convexPiecesOfShape(const CollisionShape& shape);

[[nodiscard]] Box boundsOfPiece(const Polygon& piece);
[[nodiscard]] bool isUprightRectangle(const Polygon& piece);

/// Upright rectangles that cover convex polygons, for an engine that has only boxes.
struct Staircase {
    std::vector<Box> steps;
    double stepWidth = 1; ///< in pixels; more only where there would be too many
};

[[nodiscard]] Staircase staircaseOf(const std::vector<Polygon>& polygons);

} // namespace tilestep
