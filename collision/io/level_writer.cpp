#include "entity_json.h"
#include "field.h"
#include "files.h"
#include "level_value.h"
#include "looks_json.h"
#include "shape_json.h"
#include "tile_rule_json.h"
#include "type_json.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

template <typename Item, typename Write>
Object byNumber(const std::map<int, Item>& items, Write write)
{
    Object object;
    for (const auto& [number, item] : items)
        object.append(concat(number), write(item));
    return object;
}

Value writeShape(const Shape& shape)
{
    Object object{{"type", Shape::kTypeNames[static_cast<std::size_t>(shape.type)]}};
    if (shape.type == Shape::Type::Slope) {
        object.append("left", shape.left);
        object.append("right", shape.right);
        addUnless(object, "ceiling", shape.ceiling);
    } else if (shape.type == Shape::Type::Ledge) {
        object.append("direction", nameOf(shape.direction));
    } else if (shape.type == Shape::Type::Mask) {
        object.append("rows", Value::arrayOf(shape.mask.toRows()));
    }
    return merged(object, shape.unknown);
}

// When a level comes to need version 2, a user's own key with the name of one of its keys moves into `properties`.

bool needsVersion2(const Entity& entity)
{
    if (!entity.onTouch.empty() || !entity.present || entity.oneWay || entity.mirrorMask || !entity.type.empty())
        return true;
    const auto type = Rules::builtIn().controller(entity.controller);
    return type && ((*type)->formatVersion >= 2 || std::ranges::any_of((*type)->fields, [&](const Setting& field) {
                        return field.formatVersion >= 2 && entity.fields.find(field.name)
                               && !entity.idleFields.contains(field.name);
                    }));
}

bool hasFlippedImage(const ArtLayer& layer)
{
    return std::ranges::any_of(*layer.decals, &Decal::flips);
}

bool isPaintedByRules(const ArtLayer& layer)
{
    return layer.rules || layer.isOverflow;
}

/// The `properties` of a level or a layer are themselves a key that Tilestep only keeps, and may be anything.
Object keptKeysForVersion2(Object unknown, const char* first, const char* second)
{
    if (!unknown.find(first) && !unknown.find(second))
        return unknown;
    Object properties;
    if (const Value* own = unknown.find("properties"))
        properties = own->as<Object>() ? *own->as<Object>() : Object{{"properties", *own}};
    moveIntoProperties(first, unknown, properties);
    moveIntoProperties(second, unknown, properties);
    unknown.set("properties", std::move(properties));
    return unknown;
}

Value writeTile(Tile tile, int version)
{
    if (version >= 2)
        moveIntoProperties("collision_shapes", tile.unknown, tile.properties);
    Object object;
    addUnless(object, "name", tile.name);
    addUnless(object, "color", tile.color);
    if (tile.shape.type != Shape::Type::None || !tile.shape.unknown.empty())
        object.append("shape", writeShape(tile.shape));
    addUnless(object, "collision_shapes", valuesOf(tile.collisionShapes, writeCollisionShape));
    addUnless(object, "sound", tile.sound);
    addUnless(object, "deadly", tile.deadly);
    addUnless(object, "climbable", tile.climbable);
    addUnless(object, "friction", tile.friction, 1);
    if (tile.conveyor != Vec2{})
        object.append("conveyor", tile.conveyor.y == 0 ? Value(tile.conveyor.x) : Value(tile.conveyor));
    if (tile.blocks)
        object.append("blocks", Value::arrayOf(*tile.blocks));
    if (tile.turnedFrom)
        object.append("turned_from",
                      Object{{"id", tile.turnedFrom->id}, {"flips", tile.turnedFrom->flips / ArtCell::kFlipDiagonal}});
    addUnless(object, "properties", tile.properties);
    return merged(object, tile.unknown);
}

Object writeMapHead(const TileMap& map, int version)
{
    Object object{{"format_version", version}, {"tile_size", map.tileWidth()}};
    addUnless(object, "tile_height", map.tileHeight(), map.tileWidth());
    object.append("solid_tiles", Value::arrayOf(map.solidIds()));
    Object edges;
    for (const Side side : kSides) {
        if (map.pits().has(side))
            edges.set(nameOf(side), "deadly");
    }
    addUnless(object, "edges", edges);
    return object;
}

void writeTilesAndShapes(Object& object, const TileMap& map, int version)
{
    addUnless(object, "tiles", byNumber(map.tiles(), [version](const Tile& tile) { return writeTile(tile, version); }));
    addUnless(object, "collision_shapes", valuesOf(map.collisionShapes(), writeCollisionShape));
}

Value writeBoundary(const Boundary& boundary)
{
    Object object{{"name", boundary.name}};
    addUnless(object, "group", boundary.group);
    addUnless(object, "deadly", boundary.deadly);
    object.append("points", Value::arrayOf(boundary.polygon.points));
    return merged(object, boundary.unknown);
}

Value writeSheetTile(const SheetTile& tile)
{
    Object object;
    if (tile.collision)
        object.append("collision", *tile.collision);
    addUnless(object, "image", tile.image);
    if (tile.rect)
        object.append("rect", toValue(*tile.rect));
    addUnless(object, "animation", valuesOf(tile.animation, [](AnimationFrame frame) {
                  return Object{{"tile", frame.tile}, {"duration", frame.milliseconds}};
              }));
    return merged(object, tile.unknown);
}

Value writeTerrain(const Terrain& terrain)
{
    return merged(
        {{"name", terrain.name}, {"corners", terrain.corners}, {"tiles", byNumber(terrain.tiles, std::identity())}},
        terrain.unknown);
}

Value writeTileset(const Tileset& tileset)
{
    Object object{{"name", tileset.name},
                  {"image", tileset.image},
                  {"first_number", tileset.firstNumber},
                  {"tile_width", tileset.tileWidth},
                  {"tile_height", tileset.tileHeight}};
    addUnless(object, "margin", tileset.margin);
    addUnless(object, "spacing", tileset.spacing);
    addUnless(object, "offset", tileset.offset);
    addUnless(object, "transparent", tileset.transparent);
    addUnless(object, "fits_cells", tileset.fitsCells);
    object.append("columns", tileset.columns);
    object.append("tile_count", tileset.tileCount);
    addUnless(object, "tiles", byNumber(tileset.tiles, writeSheetTile));
    addUnless(object, "terrains", valuesOf(tileset.terrains, writeTerrain));
    return merged(object, tileset.unknown);
}

Value writeDecal(const Decal& decal)
{
    Object object{{"box", toValue(decal.box)}};
    if (decal.tile != 0)
        object.append("tile", static_cast<std::uint32_t>(decal.tile));
    else
        object.append("image", decal.image);
    if (decal.rect)
        object.append("rect", toValue(*decal.rect));
    addUnless(object, "transparent", decal.transparent);
    addUnless(object, "rotation", decal.rotation);
    addUnless(object, "opacity", decal.opacity, 1);
    addUnless(object, "repeat_x", decal.repeatsX);
    addUnless(object, "repeat_y", decal.repeatsY);
    addUnless(object, "flip_x", (decal.flips & ArtCell::kFlipX) != 0);
    addUnless(object, "flip_y", (decal.flips & ArtCell::kFlipY) != 0);
    return object;
}

Value writeLayer(const ArtLayer& layer, int version)
{
    Object object{{"name", layer.name}};
    addUnless(object, "front", layer.front);
    addUnless(object, "visible", layer.visible, true);
    addUnless(object, "locked", layer.locked);
    addUnless(object, "collides", layer.collides && !layer.rules);
    addUnless(object, "opacity", layer.opacity, 1);
    addUnless(object, "offset", layer.offset);
    addUnless(object, "tint", layer.tint);
    writeLooks(object, layer);
    if (layer.rules)
        object.append(kTileRulesKey, writeTileRules(**layer.rules));
    addUnless(object, kRuleOverflowKey, layer.isOverflow);
    addUnless(object, "decals", valuesOf(*layer.decals, writeDecal));
    object = merged(object,
                    version >= 2 ? keptKeysForVersion2(layer.unknown, kTileRulesKey, kRuleOverflowKey) : layer.unknown);
    object.append("cells", layer.cells);
    return object;
}

} // namespace

Object writeMapAsLevel(const TileMap& map)
{
    const int version = map.hasCollisionShapes() ? 2 : 1;
    Object object = writeMapHead(map, version);
    writeTilesAndShapes(object, map, version);
    object.append("grid", map.grid());
    return object;
}

std::string levelToJson(const Level& level)
{
    return levelToJson(level, {});
}

std::string levelToJson(const Level& level, const std::set<std::string>& inheritedTypes)
{
    const TileMap& map = level.map;
    EntityTypes types = *level.types;
    for (const std::string& name : inheritedTypes)
        types.erase(name);
    const int version = map.hasCollisionShapes() || !types.empty()
                                || std::ranges::any_of(*level.layers, hasFlippedImage)
                                || std::ranges::any_of(*level.entities, needsVersion2)
                                || std::ranges::any_of(*level.layers, isPaintedByRules)
                            ? 2
                            : 1;
    Object object = writeMapHead(map, version);
    addUnless(object, "background_color", level.background);
    if (level.origin)
        object.append("imported_from", merged({{"file", level.origin->file}}, level.origin->choices));
    writeTilesAndShapes(object, map, version);
    addUnless(object, "types", writeTypes(types));
    addUnless(object, "entities", valuesOf(*level.entities, [&](const Entity& entity) {
                  return writeEntity(entity, version, *level.types);
              }));
    addUnless(object, "boundaries", valuesOf(*level.boundaries, writeBoundary));
    addUnless(object, "tilesets", valuesOf(*level.tilesets, writeTileset));
    object = merged(object,
                    version >= 2 ? keptKeysForVersion2(*level.unknown, "collision_shapes", "types") : *level.unknown);
    object.append("grid", map.grid());
    addUnless(object, "layers",
              valuesOf(*level.layers, [version](const ArtLayer& layer) { return writeLayer(layer, version); }));
    return toJsonDocument(object, kLevelGrids);
}

Result<> saveLevel(const std::filesystem::path& path, const Level& level)
{
    return writeFile(path, levelToJson(level));
}

std::string levelToPlainJson(const Level& level)
{
    return toJsonDocument(Object{{"tile_size", level.map.tileWidth()},
                                 {"solid_tiles", Value::arrayOf(level.map.solidIds())},
                                 {"grid", level.map.grid()}});
}

std::vector<std::string> lostInPlainJson(const Level& level)
{
    std::vector<std::string> lost;
    const auto count = [&](std::size_t number, std::string_view one, std::string_view several) {
        if (number > 0)
            lost.push_back(concat(number, " ", number == 1 ? one : several));
    };
    const TileMap& map = level.map;
    if (map.tileHeight() != map.tileWidth())
        lost.push_back(concat("the tile height of ", map.tileHeight()));
    count(
        std::ranges::count_if(map.tiles(), [](const auto& entry) { return !entry.second.hasShape(Shape::Type::None); }),
        "tile shape", "tile shapes");
    count(map.collisionShapes().size(), "collision shape", "collision shapes");
    count(map.tiles().size(), "tile description", "tile descriptions");
    count(std::ranges::count_if(kSides, [&](Side side) { return map.pits().has(side); }), "deadly edge",
          "deadly edges");
    count(level.entities->size(), "entity", "entities");
    count(level.types->size(), "entity type", "entity types");
    count(level.boundaries->size(), "boundary", "boundaries");
    count(level.tilesets->size(), "tileset", "tilesets");
    count(level.layers->size(), "art layer", "art layers");
    for (const auto& [key, value] : *level.unknown)
        lost.push_back(concat("the key \"", key, "\""));
    return lost;
}

} // namespace tilestep
