#include "godot_physics.h"

#include "formats/import/hero.h"

#include <tilestep/analysis/outlines.h>
#include <tilestep/sim/rules.h>

namespace tilestep {
namespace {

/// A tile can have only polygons, so each piece of a line becomes a sliver whose upper side is on the line.
std::vector<std::vector<Vec2>> godotAreasOf(const CollisionShape& shape)
{
    constexpr double kThickness = 1.0 / 16;
    if (!shape.isLine)
        return {shape.points};
    std::vector<std::vector<Vec2>> slivers;
    for (std::size_t index = 1; index < shape.points.size(); ++index) {
        const Vec2 from = shape.points[index - 1];
        const Vec2 to = shape.points[index];
        const Vec2 along = to.x < from.x ? from - to : to - from;
        if (const double length = along.length(); length > 0) {
            const Vec2 below = Vec2{-along.y, along.x} * (kThickness / length);
            slivers.push_back({from, to, to + below, from + below});
        }
    }
    return slivers;
}

/// What an id is made of, as shapes in its cell's pixels.
std::vector<CollisionShape> godotShapesOfId(const TileMap& map, TileId id, std::string_view group, bool isLadderTop)
{
    using Kind = CollisionShape::Role;
    const Tile tile = map.tile(id) && id != kOutside ? *map.tile(id) : Tile{};
    const Box cell = map.boundsOf({});
    const Box plank{0, 0, cell.w, cell.h / 4};
    std::vector<CollisionShape> shapes = tile.collisionShapes;
    const Shape::Type type = tile.shape.type;
    if (!shapes.empty()) {
        for (const CollisionShape& shape : isLadderTop ? tile.collisionShapes : std::vector<CollisionShape>()) {
            if (shape.role == Kind::Ladder)
                shapes.push_back(godotLadderTopOf(shape));
        }
    } else if (type == Shape::Type::Slope) {
        shapes.push_back({.points = slopePolygon(tile.shape, cell).points});
    } else if (type == Shape::Type::Mask) {
        for (const Box& box : maskRectangles(tile.shape.mask, cell.size()))
            shapes.push_back(CollisionShape::rectangle(box));
    } else if (type == Shape::Type::OneWay || (type == Shape::Type::Ladder && isLadderTop)) {
        shapes.push_back(CollisionShape::rectangle(plank, Kind::OneWay));
    } else if (type == Shape::Type::None && (id == kOutside || map.solidIds().contains(id))) {
        shapes.push_back(CollisionShape::rectangle(cell));
    }
    std::erase_if(shapes, [&](const CollisionShape& shape) {
        return shape.points.empty() || !tile.blocksGroup(group) || !shape.blocksGroup(group);
    });
    if (tile.climbable || (type == Shape::Type::Ladder && tile.collisionShapes.empty()))
        shapes.push_back(CollisionShape::rectangle(cell, Kind::Ladder));
    if (tile.deadly)
        shapes.push_back(CollisionShape::rectangle(cell, Kind::Deadly));
    return shapes;
}

} // namespace

std::string godotHeroGroup(const Level& level)
{
    const Entity* hero = findHero(level, Rules::builtIn());
    return hero ? hero->group : std::string();
}

GodotPhysics godotPhysicsOf(CollisionShape::Role role)
{
    if (role == CollisionShape::Role::Ladder)
        return GodotLadder;
    return role == CollisionShape::Role::Deadly ? GodotDeadly : GodotSolid;
}

CollisionShape godotLadderTopOf(const CollisionShape& ladder)
{
    const Box box = ladder.bounds();
    return {.points = {box.position(), {box.right(), box.y}}, .isLine = true, .role = CollisionShape::Role::OneWay};
}

std::vector<GodotPolygon> godotPolygonsOf(const Level& level, TileId id, bool isLadderTop)
{
    const Tile* tile = level.map.tile(id);
    const bool hasGroups = tile && (tile->blocks || !tile->collisionShapes.empty());
    std::vector<GodotPolygon> polygons;
    for (const CollisionShape& shape :
         godotShapesOfId(level.map, id, hasGroups ? godotHeroGroup(level) : "", isLadderTop)) {
        for (std::vector<Vec2>& points : godotAreasOf(shape)) {
            for (Vec2& point : points)
                point = point - level.map.tileSize() / 2;
            polygons.push_back(
                {godotPhysicsOf(shape.role), std::move(points), shape.role == CollisionShape::Role::OneWay});
        }
    }
    std::ranges::stable_sort(polygons, {}, &GodotPolygon::physicsLayer);
    return polygons;
}

} // namespace tilestep
