#include "formats/godot/godot_own_export.h"
#include "formats/known_ids.h"
#include "godot_physics.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <QPainter>

namespace tilestep {
namespace {

bool isGodotLadder(const Tile* tile)
{
    return tile
           && (tile->shape.type == Shape::Type::Ladder
               || std::ranges::count(tile->collisionShapes, CollisionShape::Role::Ladder, &CollisionShape::role) > 0);
}

/// Draws what an id is like, so that the layer can be seen and painted in Godot.
void drawGodotTile(QPainter& painter, const Level& level, TileId id, Vec2 corner)
{
    const Tile* tile = level.map.tile(id);
    const QColor own(tile ? toQt(tile->color) : QString());
    QColor color =
        own.isValid() ? own : QColor::fromHsv(static_cast<int>(static_cast<unsigned>(id) * 47 % 360), 110, 190);
    std::vector<GodotPolygon> polygons = godotPolygonsOf(level, id, false);
    const Vec2 half = level.map.tileSize() / 2;
    if (polygons.empty())
        polygons.push_back({GodotLadder, outlineOf(Box::between(half * -1, half)).points});
    for (const GodotPolygon& polygon : polygons) {
        QPolygonF outline;
        for (const Vec2 point : polygon.points)
            outline << QPointF(corner.x + half.x + point.x, corner.y + half.y + point.y);
        color.setAlpha(polygon.physicsLayer == GodotSolid ? 255 : 90);
        painter.setBrush(color);
        painter.drawPolygon(outline);
    }
}

/// A small sheet goes within the scene, which then needs no other file and no import.
std::string addGodotSheet(GodotWriter& writer, const QImage& sheet)
{
    constexpr qsizetype kMostEmbeddedBytes = 256 << 10;
    if (sheet.sizeInBytes() > kMostEmbeddedBytes)
        return writer.addImageFile(writer.files.addPicture(".collision.png", sheet));
    const QByteArray pixels(reinterpret_cast<const char*>(sheet.constBits()), sheet.sizeInBytes());
    const std::string data = concat("{\"data\": PackedByteArray(", inQuotes(pixels.toBase64().toStdString()),
                                    "), \"format\": \"RGBA8\", \"height\": ", sheet.height(),
                                    ", \"mipmaps\": false, \"width\": ", sheet.width(), "}");
    return writer.addResource("ImageTexture", {{"image", writer.addResource("Image", {{"data", data}})}});
}

void addGodotTileLines(GodotLines& lines, const Level& level, TileId id, const GodotTileRef& ref,
                       const Value* described)
{
    const std::string tile = concat(ref.atlas.col, ":", ref.atlas.row, "/", ref.alternative);
    lines.emplace_back(tile, concat(ref.alternative));
    if (const Tile* own = level.map.tile(id); own && own->conveyor != Vec2{})
        lines.emplace_back(tile + "/physics_layer_0/linear_velocity", godotVector(own->conveyor));
    std::array<int, kGodotPhysics.size()> counts{};
    for (const GodotPolygon& polygon : godotPolygonsOf(level, id, ref.alternative == kGodotLadderTop)) {
        const int layer = polygon.physicsLayer;
        const std::string key = concat(tile, "/physics_layer_", layer, "/polygon_", counts[layer]++);
        lines.emplace_back(key + "/points", godotPoints(polygon.points));
        if (polygon.isOneWay)
            lines.emplace_back(key + "/one_way", "true");
    }
    lines.emplace_back(tile + "/custom_data_0", concat(id));
    if (described)
        lines.emplace_back(tile + "/custom_data_1", godotText(*described));
}

/// Gives each id that is worth a tile its place in a new atlas.
std::map<TileId, GodotTileRef> addGodotCollisionSource(GodotWriter& writer, const Object& described)
{
    constexpr int kLargestSheet = 8192;
    const TileMap& map = writer.level.map;
    std::set<TileId> ids = knownIds(map);
    if (godotPolygonsOf(writer.level, 0, false).empty())
        ids.erase(0);

    const int count = std::max(static_cast<int>(ids.size()), 1);
    const int columns = ceilToInt(std::sqrt(count));
    if (columns * std::max(map.tileWidth(), map.tileHeight()) > kLargestSheet)
        throw ParseError({.cause = concat("a sheet of its ", count, " collision tiles would be past the limit of ",
                                          kLargestSheet, " pixels a side")});
    QImage sheet(columns * map.tileWidth(), (count + columns - 1) / columns * map.tileHeight(),
                 QImage::Format_RGBA8888);
    sheet.fill(Qt::transparent);
    QPainter painter(&sheet);
    painter.setPen(Qt::NoPen);
    GodotLines tiles;
    std::map<TileId, GodotTileRef> refs;
    for (const TileId id : ids) {
        const int index = static_cast<int>(refs.size());
        const Cell place{index % columns, index / columns};
        refs[id] = {.source = writer.nextSource(), .atlas = place};
        drawGodotTile(painter, writer.level, id, map.boundsOf(place).position());
        for (int alternative = 0; alternative <= (isGodotLadder(map.tile(id)) ? kGodotLadderTop : 0); ++alternative)
            addGodotTileLines(tiles, writer.level, id, {.atlas = place, .alternative = alternative},
                              described.find(concat(id)));
    }
    painter.end();
    tiles.insert(tiles.begin(), {{"resource_name", godotText("Collision")},
                                 {"texture", addGodotSheet(writer, sheet)},
                                 {"texture_region_size", godotCall("Vector2i", {map.tileSize().x, map.tileSize().y})}});
    writer.addSource(tiles);
    return refs;
}

} // namespace

void addGodotCollisionLayer(GodotWriter& writer, const Object& described)
{
    constexpr int kInteger = 2;
    constexpr int kDictionary = 27;
    GodotLines layers{{"custom_data_layer_0/name", godotText("id")},
                      {"custom_data_layer_0/type", concat(kInteger)},
                      {"custom_data_layer_1/name", godotText("tile")},
                      {"custom_data_layer_1/type", concat(kDictionary)}};
    for (std::size_t index = 0; index < kGodotPhysics.size(); ++index) {
        layers.emplace_back(concat("physics_layer_", index, "/collision_layer"), concat(kGodotPhysics[index].second));
        layers.emplace_back(concat("metadata/physics_layer_", index), godotText(kGodotPhysics[index].first));
    }
    writer.tileSet.insert(writer.tileSet.begin(), layers.begin(), layers.end());

    const TileMap& map = writer.level.map;
    const std::map<TileId, GodotTileRef> refs = addGodotCollisionSource(writer, described);
    std::vector<GodotCell> cells;
    for (const Cell cell : map.range()) {
        if (const auto ref = refs.find(map.at(cell)); ref != refs.end()) {
            const bool isTop = isGodotLadder(map.tileAt(cell)) && !isGodotLadder(map.tileAt(cell - Cell{0, 1}));
            cells.push_back({cell, ref->second});
            cells.back().tile.alternative = isTop ? kGodotLadderTop : 0;
        }
    }
    if (std::ranges::any_of(map.tiles(), [](const auto& entry) { return entry.second.blocks.has_value(); }))
        writer.lost.insert(kGodotGroupsLost);
    GodotLines lines = godotPartLines(kGodotCollisionPart);
    if (!writer.level.layers->empty())
        lines.emplace_back("visible", "false");
    writer.addTileLayer("Collision", cells, lines);
}

} // namespace tilestep
