#pragma once

#include <tilestep/world/tile_map.h>

#include <optional>
#include <span>
#include <vector>

// The geometry of fitting polygons to cells.

namespace tilestep {

/// Its bounds, if it is a rectangle that is not turned.
[[nodiscard]] std::optional<Box> uprightRectangleOf(const CollisionShape& shape);

[[nodiscard]] CollisionShape movedShape(CollisionShape shape, Vec2 delta);

/// The part of a shape that lies in one cell, in pixels from that cell's corner.
struct CellPart {
    Cell cell;
    CollisionShape shape;
};

/// Cuts a shape at the lines of `layout`, within the map or not. What reaches no more than `slack` over a line is
/// pushed back. Absent if the parts would be very many, or would not collide as the whole does.
[[nodiscard]] std::optional<std::vector<CellPart>> cutAtCells(const CollisionShape& shape, const TileMap& layout,
                                                              double slack);

/// The built-in shape of a cell of `size` that `parts` amount to, give or take `slack` pixels. They then have one role,
/// and a shape of no type means that they fill the cell.
[[nodiscard]] std::optional<Shape> builtInShapeOf(std::span<const CollisionShape> parts, Vec2 size, double slack);

/// The polygon of a slope, or the whole cell for any other shape.
[[nodiscard]] CollisionShape polygonOfShape(const Shape& shape, Vec2 size, CollisionShape::Role role);

} // namespace tilestep
