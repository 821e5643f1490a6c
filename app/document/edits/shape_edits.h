#pragma once

#include <tilestep/geometry/limits.h>
#include <tilestep/world/level.h>

#include <functional>

// Changes to collision shapes, whether they are a map's or a tile's.

namespace tilestep {

/// Where the points of a tile's shapes may lie.
inline constexpr Box kRoomOfTileShapes = Box{}.grown(limits::kTileShapeReach);

/// Changes the shapes that belong to no cell.
void changeShapes(Level& level, const std::function<void(std::vector<CollisionShape>&)>& change);

/// The points are held within the limit of coordinates.
void changePoints(CollisionShape& shape, const std::function<Vec2(Vec2)>& change);

void moveShape(CollisionShape& shape, Vec2 delta);

/// Moves and stretches a shape so that `box` is its bounds. A level line stays level, and an upright one upright.
void fitShapeTo(CollisionShape& shape, const Box& box);

/// Moves a shape, and shrinks it if it must, so that it lies within `area`.
void holdShapeWithin(CollisionShape& shape, const Box& area);

/// A box around a tile's shapes and its cell.
[[nodiscard]] Box reachOfShapes(std::span<const CollisionShape> shapes, Vec2 tileSize);

/// Changes the size of a map's cells, and stretches its tiles' shapes to match.
void resizeCells(TileMap& map, int width, int height);

/// A part of a shape by which it can be dragged.
struct ShapeGrip {
    /// A Side is held by its middle, where a new point can be pulled out before `point`.
    enum class Part : std::uint8_t { Body, Point, Side };

    int shape = 0;
    Part part = Part::Body;
    int point = 0;
};

/// The points and sides of one of `shapes`, each with its place.
[[nodiscard]] std::vector<std::pair<ShapeGrip, Vec2>> handlesOf(std::span<const CollisionShape> shapes, int shape);

/// The nearest handle of a `selected` shape within `reach` of a place, or else the smallest shape there.
[[nodiscard]] std::optional<ShapeGrip> gripAt(std::span<const CollisionShape> shapes, std::span<const int> selected,
                                              Vec2 place, double reach);

/// Puts a handle at `place`. With `keepsSquare`, the level and upright sides that meet at a point stay so.
void dragHandle(std::vector<CollisionShape>& shapes, const ShapeGrip& grip, Vec2 place, bool keepsSquare);

/// A shape that would be left with too few points is removed.
void removePoint(std::vector<CollisionShape>& shapes, const ShapeGrip& grip);

} // namespace tilestep
