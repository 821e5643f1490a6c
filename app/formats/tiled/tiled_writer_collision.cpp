#include "formats/known_ids.h"
#include "formats/sheet_image.h"
#include "tiled_writer.h"

#include <tilestep/analysis/outlines.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

#include <QColor>
#include <QPainter>

namespace tilestep {
namespace {

/// Each id's index in the collision tileset. Small ids keep their order and their gaps, so that in a map without art a
/// cell's number is its id.
std::map<TileId, int> collisionIndices(const TileMap& map, bool showsZero)
{
    constexpr TileId kLargestKept = 1024;
    std::set<TileId> ids = knownIds(map);
    if (!showsZero && !map.solidIds().contains(0) && !map.tiles().contains(0))
        ids.erase(0);

    const auto pastKept = ids.upper_bound(kLargestKept);
    int next = pastKept == ids.begin() ? 0 : std::max(*std::prev(pastKept), 0);
    std::map<TileId, int> indices;
    for (const TileId id : ids)
        indices[id] = id >= 1 && id <= kLargestKept ? id - 1 : next++;
    return indices;
}

bool isSolidId(const TileMap& map, TileId id)
{
    return id == kOutside || map.solidIds().contains(id);
}

/// Resolvers take no notice of a shape for the outside.
const Shape& shapeOfId(const TileMap& map, TileId id)
{
    static const Shape none;
    return map.tile(id) && id != kOutside ? map.tile(id)->shape : none;
}

/// Null if it has none.
const std::vector<CollisionShape>* collisionShapesOfId(const TileMap& map, TileId id)
{
    const Tile* tile = id == kOutside ? nullptr : map.tile(id);
    return tile && !tile->collisionShapes.empty() ? &tile->collisionShapes : nullptr;
}

/// Whether any part of the tile stops a body from every side.
bool hasSolidPart(const TileMap& map, TileId id)
{
    if (const auto* shapes = collisionShapesOfId(map, id))
        return std::ranges::find(*shapes, CollisionShape::Role::Solid, &CollisionShape::role) != shapes->end();
    const Shape::Type type = shapeOfId(map, id).type;
    return type == Shape::Type::None ? isSolidId(map, id) : type == Shape::Type::Slope || type == Shape::Type::Mask;
}

Array collisionObjects(TiledWriter& writer, TileId id)
{
    const TileMap& map = writer.level.map;
    const Shape& shape = shapeOfId(map, id);
    const Box whole = map.boundsOf({});
    Array objects;
    if (const auto* shapes = collisionShapesOfId(map, id)) {
        for (const CollisionShape& own : *shapes)
            objects.emplace_back(tiledShapeObject(writer, own, own.properties));
    } else if (shape.type == Shape::Type::Slope) {
        if (const Polygon polygon = slopePolygon(shape, whole); !polygon.points.empty())
            objects.emplace_back(writer.newObject({}, {{"polygon", tiledPointList(polygon)}}));
    } else if (shape.type == Shape::Type::Mask) {
        for (const Box& box : maskRectangles(shape.mask, whole.size()))
            objects.emplace_back(writer.newObject(box));
    } else if (shape.type != Shape::Type::None) {
        Object more{{"type", Shape::kTypeNames[static_cast<std::size_t>(shape.type)]}};
        if (shape.type == Shape::Type::Ledge)
            more.append("properties", tiledPropertyList({{"direction", nameOf(shape.direction)}}));
        objects.emplace_back(writer.newObject(whole, more));
    } else if (isSolidId(map, id) && writer.extras.outlinesBlocks) {
        objects.emplace_back(writer.newObject(whole));
    }
    return objects;
}

Object collisionTile(TiledWriter& writer, TileId id, int index, const Value* described)
{
    Object properties{{"tilestep_id", id}, {"solid", isSolidId(writer.level.map, id)}};
    // This is the name by which Phaser's games ask for the tiles that collide.
    if (writer.extras.addLayers)
        properties.append("collides", hasSolidPart(writer.level.map, id));
    if (described) {
        properties.append("tilestep_tile", toJsonLine(*described));
        properties =
            merged(properties, flatProperties(*described->as<Object>(), {"shape", "collision_shapes", "turned_from"}));
    }
    Object tile{{"id", index}, {"properties", tiledPropertyList(properties)}};
    if (Array objects = collisionObjects(writer, id); !objects.empty())
        tile.append("objectgroup", Object{{"type", "objectgroup"},
                                          {"name", ""},
                                          {"draworder", "index"},
                                          {"x", 0},
                                          {"y", 0},
                                          {"opacity", 1},
                                          {"visible", true},
                                          {"objects", std::move(objects)}});
    return tile;
}

void drawTileShapes(QImage& sheet, const QRect& place, const std::vector<CollisionShape>& shapes, QColor color)
{
    QPainter painter(&sheet);
    painter.setClipRect(place);
    painter.translate(place.topLeft());
    for (const CollisionShape& shape : shapes) {
        QPolygonF points;
        for (const Vec2 point : shape.points)
            points << QPointF(point.x, point.y);
        color.setAlpha(shape.role == CollisionShape::Role::Solid ? 255 : 90);
        painter.setPen(shape.isLine ? QPen(color, 2) : QPen(Qt::NoPen));
        painter.setBrush(color);
        shape.isLine ? painter.drawPolyline(points) : painter.drawPolygon(points);
    }
}

/// Draws what an id is like, so that the layer can be seen and painted in Tiled.
void drawCollisionTile(QImage& sheet, const QRect& place, const TileMap& map, TileId id)
{
    const Shape& shape = shapeOfId(map, id);
    const QColor own(map.tile(id) ? toQt(map.tile(id)->color) : QString());
    QColor color =
        own.isValid() ? own : QColor::fromHsv(static_cast<int>(static_cast<unsigned>(id) * 47 % 360), 110, 190);
    if (const auto* shapes = collisionShapesOfId(map, id))
        return drawTileShapes(sheet, place, *shapes, color);
    const bool blocks = shape.type == Shape::Type::None ? isSolidId(map, id) : shape.type != Shape::Type::Ladder;
    color.setAlpha(blocks ? 255 : 90);
    const Mask filled = shapePixels(shape, place.size());
    const int height = shape.type == Shape::Type::OneWay ? (place.height() + 3) / 4 : place.height();
    for (const Cell pixel : CellRange{{0, 0}, {place.width() - 1, height - 1}}) {
        if (filled.at(pixel.col, pixel.row))
            sheet.setPixel(place.x() + pixel.col, place.y() + pixel.row, color.rgba());
    }
}

void addCollisionTileset(TiledWriter& writer, const std::map<TileId, int>& indices)
{
    constexpr std::int64_t kLargestSheet = std::int64_t{4096} * 4096;
    const TileMap& map = writer.level.map;
    const int count = std::ranges::max_element(indices, {}, [](const auto& entry) { return entry.second; })->second + 1;
    const int columns = std::max(std::min(count, 8), ceilToInt(std::sqrt(count)));
    const int rows = (count + columns - 1) / columns;
    const Tileset layout{.tileWidth = map.tileWidth(), .tileHeight = map.tileHeight(), .columns = columns};
    Object tileset{{"firstgid", writer.nextNumber},
                   {"name", "Collision"},
                   {"tilewidth", map.tileWidth()},
                   {"tileheight", map.tileHeight()},
                   {"margin", 0},
                   {"spacing", 0},
                   {"columns", 0},
                   {"tilecount", indices.size()}};
    if (std::int64_t{columns} * rows * map.tileWidth() * map.tileHeight() <= kLargestSheet) {
        QImage sheet(columns * map.tileWidth(), rows * map.tileHeight(), QImage::Format_ARGB32);
        sheet.fill(Qt::transparent);
        for (const auto& [id, index] : indices)
            drawCollisionTile(sheet, tileRect(layout, index), map, id);
        tileset.set("columns", columns);
        tileset.set("tilecount", columns * rows);
        tileset.append("image", writer.files.addPicture(".collision.png", sheet));
        tileset.append("imagewidth", sheet.width());
        tileset.append("imageheight", sheet.height());
    } else {
        writer.lost.insert("pictures of the collision tiles (their sheet would be too large)");
    }

    // Both are in the order of their ids, which spares a search for each tile.
    std::map<TileId, const Value*> described;
    if (const Value* all = writer.json.find("tiles")) {
        auto member = all->as<Object>()->begin();
        for (const auto& [id, tile] : map.tiles())
            described[id] = &(member++)->second;
    }
    std::map<int, Object> byIndex;
    for (const auto& [id, index] : indices)
        byIndex[index] = collisionTile(writer, id, index, described[id]);
    Array tiles;
    for (auto& [index, tile] : byIndex)
        tiles.emplace_back(std::move(tile));
    tileset.append("tiles", std::move(tiles));
    writer.tilesets.emplace_back(std::move(tileset));
    writer.nextNumber += columns * rows;
}

} // namespace

void addCollisionLayer(TiledWriter& writer)
{
    const TileMap& map = writer.level.map;
    // An engine would take an empty cell for air.
    const bool showsZero =
        isSolidId(map, 0) || shapeOfId(map, 0).type != Shape::Type::None || collisionShapesOfId(map, 0);
    const std::map<TileId, int> indices = collisionIndices(map, showsZero);

    Grid& numbers = writer.collisionNumbers;
    std::vector<std::int32_t> cells;
    for (int row = 0; row < map.rows(); ++row) {
        map.grid().readRow(row, cells);
        cells.resize(map.cols(), kOutside);
        for (std::int32_t& cell : cells)
            cell = cell == 0 && !showsZero ? 0 : static_cast<std::int32_t>(writer.nextNumber + indices.at(cell));
        numbers.appendRow(cells);
    }
    if (!indices.empty())
        addCollisionTileset(writer, indices);
    writer.addLayer("tilelayer", {{"name", "Collision"},
                                  {"width", map.cols()},
                                  {"height", map.rows()},
                                  {"visible", writer.level.layers->empty()},
                                  {"properties", tiledPropertyList({{"tilestep_collision", true}})},
                                  {"data", numbers}});
}

} // namespace tilestep
