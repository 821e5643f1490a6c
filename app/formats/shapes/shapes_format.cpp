
#include "formats/format.h"

#include <tilestep/analysis/outlines.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>
#include <tilestep/io/shape_json.h>

namespace tilestep {
namespace {

bool isFixedObstacle(const Entity& entity)
{
    return entity.controller == "static" && entity.solid.value_or(false) && entity.present && !entity.oneWay;
}

Object rectangleValue(const Box& box)
{
    return {{"x", box.x}, {"y", box.y}, {"width", box.w}, {"height", box.h}};
}

Object polygonValue(const Polygon& polygon)
{
    return {{"points", Value::arrayOf(polygon.points)}};
}

Object outlineValue(const Polygon& outline)
{
    double twiceArea = 0;
    for (std::size_t index = 1; index + 1 < outline.points.size(); ++index) {
        const Vec2 a = outline.points[index] - outline.points[0];
        const Vec2 b = outline.points[index + 1] - outline.points[0];
        twiceArea += a.x * b.y - a.y * b.x;
    }
    return merged({{"hole", twiceArea < 0}}, polygonValue(outline));
}

Object drawnShapeValue(const CollisionShape& shape)
{
    Object object = merged({{"role", shape.roleName()}}, writeCollisionShape(shape));
    if (!shape.isLine)
        object.set("convex", valuesOf(convexPieces(shape), polygonValue));
    return object;
}

Object shapesValue(const TileMap& map, std::string_view group)
{
    const MapShapes shapes = orThrow(mergeShapes(map, group));
    Object object;
    object.append("rectangles", valuesOf(shapes.rectangles, rectangleValue));
    object.append("slopes", valuesOf(shapes.slopes, polygonValue));
    object.append("outlines", valuesOf(shapes.outlines, outlineValue));
    object.append("one_way", valuesOf(shapes.oneWay, [](const Segment& top) {
                      return Object{{"from", top.from}, {"to", top.to}};
                  }));
    object.append("ledges", valuesOf(shapes.ledges, [](const LedgeStrip& strip) {
                      return merged(rectangleValue(strip.area), {{"direction", nameOf(strip.direction)}});
                  }));
    object.append("ladders", valuesOf(shapes.ladders, rectangleValue));
    object.append("deadly", valuesOf(shapes.deadly, rectangleValue));
    if (map.hasCollisionShapes())
        object.append("collision_shapes", valuesOf(shapes.drawn, drawnShapeValue));
    return object;
}

std::string levelToShapesJson(const Level& level)
{
    const TileMap& map = level.map;
    Object edges;
    for (const Side side : kSides)
        edges.set(nameOf(side), map.pits().has(side) ? "deadly" : "solid");
    Object document =
        merged({{"format_version", 1}, {"width", map.bounds().w}, {"height", map.bounds().h}, {"edges", edges}},
               shapesValue(map, ""));

    Array obstacles;
    for (const Entity& entity : *level.entities) {
        if (isFixedObstacle(entity))
            obstacles.emplace_back(merged({{"name", entity.name}}, rectangleValue(entity.box)));
    }
    document.append("obstacles", std::move(obstacles));

    std::set<std::string> names;
    const auto addGroupsOf = [&names](const auto& thing) {
        if (thing.blocks)
            names.insert(thing.blocks->begin(), thing.blocks->end());
    };
    std::ranges::for_each(map.collisionShapes(), addGroupsOf);
    for (const auto& [id, tile] : map.tiles()) {
        addGroupsOf(tile);
        std::ranges::for_each(tile.collisionShapes, addGroupsOf);
    }
    Object groups;
    for (const std::string& name : names)
        groups.append(name, shapesValue(map, name));
    document.append("groups", std::move(groups));
    return toJsonDocument(std::move(document));
}

std::vector<std::string> lostInShapesJson(const Level& level)
{
    std::vector<std::string> lost{"the cells and their ids"};
    const auto note = [&lost](bool isLost, const char* what) {
        if (isLost)
            lost.emplace_back(what);
    };
    note(std::ranges::any_of(level.map.tiles(),
                             [](const auto& entry) {
                                 const Tile& tile = entry.second;
                                 return tile.friction != 1 || tile.conveyor != Vec2{} || tile.climbable
                                        || !tile.sound.empty() || !tile.properties.empty();
                             }),
         "the effects and properties of tiles");
    note(!std::ranges::all_of(*level.entities, isFixedObstacle), "entities that are not solid and static");
    note(std::ranges::any_of(
             *level.entities,
             [](const Entity& entity) { return !entity.onTouch.empty() || !entity.present || entity.oneWay; }),
         "rules, and absent and one-way entities");
    note(!level.boundaries->empty(), "boundaries");
    note(!level.layers->empty(), "art");
    return lost;
}

} // namespace

Format shapesFormat()
{
    const auto write = [](const Level& level, OutputFiles&) {
        return guarded([&] { return Written{levelToShapesJson(level), lostInShapesJson(level)}; });
    };
    return {.id = "shapes",
            .name = Format::tr("Collision rectangles and outlines"),
            .extensions = {"json"},
            .write = write,
            .noun = "A file of collision shapes",
            .flagHelp = "Write merged rectangles and outlines for a physics engine."};
}

} // namespace tilestep
