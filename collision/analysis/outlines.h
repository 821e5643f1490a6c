#pragma once

#include <tilestep/geometry/polygon.h>
#include <tilestep/world/tile_map.h>

// A map's collision as a physics engine wants it: a few large shapes, with no seams between tiles to catch on.

namespace tilestep {

/// A row or column of ledge tiles, which can be entered in one direction only.
struct LedgeStrip {
    Box area;
    Side direction = Side::Down;
};

/// All in map pixels. Polygons run clockwise on the screen around solid area, and so anticlockwise around a hole.
struct MapShapes {
    /// Together these two cover the solid area exactly, and no two of their shapes overlap.
    std::vector<Box> rectangles;
    std::vector<Polygon> slopes; ///< convex, one for each sloping tile

    /// The same area again, as the closed lines around it. No corner lies on a straight line between its neighbours.
    std::vector<Polygon> outlines;

    std::vector<Segment> oneWay; ///< the tops of one-way tiles and ladders, from left to right
    std::vector<LedgeStrip> ledges;
    std::vector<Box> ladders;
    std::vector<Box> deadly; ///< whole cells, whatever their shape

    /// The map's collision shapes and then those of each cell, as they are drawn. They may overlap each other and all
    /// of the above. A tile that has any adds nothing to the other lists.
    std::vector<CollisionShape> drawn;
};

inline constexpr std::size_t kMostMapShapes = 1'000'000;

/// The shapes that an entity of `group` meets within the map. Fails if there would be more than kMostMapShapes.
[[nodiscard]] Result<MapShapes> mergeShapes(const TileMap& map, std::string_view group = {});

/// A polygon as convex ones of three or four corners, clockwise, that do not overlap. A polyline has none.
[[nodiscard]] std::vector<Polygon> convexPieces(const CollisionShape& shape);

/// The opaque pixels of a mask that lie within a tile of `size`, as rectangles that do not overlap.
[[nodiscard]] std::vector<Box> maskRectangles(const Mask& mask, Vec2 size);

/// The solid part of `tile` under a slope, clockwise. It has no points if the slope has no height.
[[nodiscard]] Polygon slopePolygon(const Shape& slope, const Box& tile);

} // namespace tilestep
