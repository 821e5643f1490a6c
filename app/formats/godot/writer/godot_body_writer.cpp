#include "formats/godot/godot_own_export.h"
#include "godot_physics.h"

#include <tilestep/geometry/text.h>

#include <numbers>

namespace tilestep {
namespace {

void addGodotShape(GodotWriter& writer, const std::string& body, const CollisionShape& shape)
{
    GodotLines lines;
    if (shape.role == CollisionShape::Role::OneWay)
        lines.emplace_back("one_way_collision", "true");
    const std::string_view type = shape.isLine ? "CollisionShape2D" : "CollisionPolygon2D";
    if (shape.isLine) {
        std::vector<Vec2> ends;
        for (std::size_t index = 1; index < shape.points.size(); ++index)
            ends.insert(ends.end(), {shape.points[index - 1], shape.points[index]});
        lines.emplace_back("shape", writer.addResource("ConcavePolygonShape2D", {{"segments", godotPoints(ends)}}));
    } else {
        lines.emplace_back("polygon", godotPoints(shape.points));
    }
    addGodotMetadata(lines, shape.properties);
    writer.addNode(body, shape.name.empty() ? type : shape.name, type, lines);
}

void addGodotFreeShapes(GodotWriter& writer)
{
    constexpr std::array kNames{"Shapes", "Ladders", "Hazards"};
    const std::string group = godotHeroGroup(writer.level);
    std::array<std::string, kGodotPhysics.size()> bodies;
    for (const CollisionShape& shape : writer.level.map.collisionShapes()) {
        if (shape.blocks)
            writer.lost.insert(kGodotGroupsLost);
        const GodotPhysics physics = godotPhysicsOf(shape.role);
        if (!shape.blocksGroup(group))
            continue;
        if (bodies[physics].empty()) {
            GodotLines lines = godotPartLines(kGodotShapesPart);
            lines.emplace_back("collision_layer", concat(kGodotPhysics[physics].second));
            bodies[physics] =
                writer.addNode(".", kNames[physics], physics == GodotSolid ? "StaticBody2D" : "Area2D", lines);
        }
        addGodotShape(writer, bodies[physics], shape);
    }
}

/// A tile's polygon can be one-way only from above, so a ledge is a shape that is turned.
void addGodotStandIns(GodotWriter& writer)
{
    const TileMap& map = writer.level.map;
    std::string body;
    const auto standIns = [&] {
        return body = body.empty() ? writer.addNode(".", "OneWay", "StaticBody2D", godotPartLines(kGodotStandInsPart))
                                   : body;
    };
    for (const CollisionShape& shape : map.collisionShapes()) {
        if (shape.role == CollisionShape::Role::Ladder)
            addGodotShape(writer, standIns(), godotLadderTopOf(shape));
    }
    const std::string group = godotHeroGroup(writer.level);
    for (const Cell cell : map.tiles().empty() ? CellRange{} : map.range()) {
        const Tile* tile = map.tileAt(cell);
        if (!tile || tile->shape.type != Shape::Type::Ledge || !tile->blocksGroup(group))
            continue;
        const Side way = tile->shape.direction;
        const double quarters = axisOf(way) == Axis::X ? signOf(way) : signOf(way) + 1;
        const Box box = map.boundsOf(cell);
        const Vec2 size = axisOf(way) == Axis::X ? Vec2{box.h, box.w} : box.size();
        writer.addRectangle(standIns(), "Ledge", Box::between({}, size).at(box.centre() - size / 2),
                            {{"rotation", concat(quarters * std::numbers::pi / 2)}, {"one_way_collision", "true"}});
        writer.lost.insert("the sides of ledges (a ledge stops only what comes against its direction)");
    }
}

void addGodotEdges(GodotWriter& writer)
{
    const TileMap& map = writer.level.map;
    const Box inner = map.bounds();
    const Box outer = inner.grown(4 * std::max(map.tileWidth(), map.tileHeight()));
    const std::string body = writer.addNode(".", "Edges", "StaticBody2D", godotPartLines(kGodotEdgesPart));
    for (const Side side : kSides) {
        Vec2 low = outer.position();
        Vec2 high = low + outer.size();
        (signOf(side) < 0 ? high : low)[axisOf(side)] = inner.edge(side);
        if (!map.pits().has(side))
            writer.addRectangle(body, nameOf(side), Box::between(low, high));
    }
}

} // namespace

void addGodotBodies(GodotWriter& writer)
{
    addGodotFreeShapes(writer);
    addGodotStandIns(writer);
    addGodotEdges(writer);
}

} // namespace tilestep
