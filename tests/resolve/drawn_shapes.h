#pragma once

#include "support/sketch.h"

#include <utility>

namespace tilestep::test {

inline CollisionShape polygon(std::vector<Vec2> points, CollisionShape::Role role = CollisionShape::Role::Solid)
{
    return {.points = std::move(points), .role = role};
}

inline CollisionShape polyline(std::vector<Vec2> points, CollisionShape::Role role = CollisionShape::Role::Solid)
{
    return {.points = std::move(points), .isLine = true, .role = role};
}

/// An empty room of 320 by 160 pixels, with shapes in it.
inline TileMap roomWith(std::vector<CollisionShape> shapes)
{
    TileMap map = sketch(std::vector<std::string>(10, std::string(20, '.')));
    map.setCollisionShapes(std::move(shapes));
    return map;
}

} // namespace tilestep::test
