#pragma once

#include "random_scene.h"

namespace tilestep::test {

/// A polygon or a polyline of any role, about `area`. It may be concave, cross itself or enclose nothing. Many of its
/// edges are level, upright, or a hair from it.
inline CollisionShape randomShape(Dice& dice, const Box& area)
{
    using Role = CollisionShape::Role;
    CollisionShape shape{
        .isLine = dice.oneIn(2),
        .role = dice.pick({Role::Solid, Role::Solid, Role::Solid, Role::Solid, Role::OneWay, Role::Ladder})};
    const double grain = dice.pick({0.0, 0.0, 0.1, 1.0, 8.0});
    const auto snapped = [grain](double value) { return grain == 0 ? value : std::round(value / grain) * grain; };
    const double reach = dice.pick({0.15, 0.3, 0.6});
    Vec2 point{snapped(dice.between(area.x, area.right())), snapped(dice.between(area.y, area.bottom()))};
    for (int count = (shape.isLine ? 2 : 3) + dice.below(5); count > 0; --count) {
        shape.points.push_back(point);
        for (const Axis axis : kAxes) {
            const double step = snapped(dice.between(-reach, reach) * area.size()[axis]);
            const double hair = axis == Axis::X ? step * 1e-12 : step;
            point[axis] += dice.pick({step, step, step, step, 0.0, step / 4, step / 16, hair});
        }
    }
    return shape;
}

/// Gives a map some shapes of its own, and gives some to the tile `id`.
inline void addRandomShapes(TileMap& map, Dice& dice, TileId id)
{
    std::vector<CollisionShape> shapes;
    for (int count = 1 + dice.below(8); count > 0; --count)
        shapes.push_back(randomShape(dice, map.bounds()));
    map.setCollisionShapes(shapes);
    Tile tile;
    for (int count = dice.below(3); count > 0; --count)
        tile.collisionShapes.push_back(randomShape(dice, map.boundsOf({})));
    map.setTile(id, tile);
}

} // namespace tilestep::test
