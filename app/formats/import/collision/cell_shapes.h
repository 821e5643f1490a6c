#pragma once

#include <tilestep/world/tile_map.h>

#include <optional>
#include <span>
#include <vector>

// The geometry of fitting polygons to cells.

namespace tilestep {

/// Its bounds, if it is a rectangle that is not turned.
[[nodiscard]] std::optional<Box> uprightRectangleOf(const CollisionShape& shape);

/// Whether a tile's shape leaves its cell, which is of `size`, by more than `slack` pixels.
[[nodiscard]] bool leavesCell(const CollisionShape& shape, Vec2 size, double slack = 0);

/// The built-in shape of a cell of `size` that `parts` amount to, give or take `slack` pixels. They then have one role,
/// and a shape of no type means that they fill the cell.
[[nodiscard]] std::optional<Shape> builtInShapeOf(std::span<const CollisionShape> parts, Vec2 size, double slack);

/// The polygon of a slope, or the whole cell for any other shape.
[[nodiscard]] CollisionShape polygonOfShape(const Shape& shape, Vec2 size, CollisionShape::Role role);

} // namespace tilestep
