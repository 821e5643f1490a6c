#include "art_reader.h"

#include "looks_json.h"
#include "tile_rule_json.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

constexpr int kLargestArtNumber = ArtCell::kNumberBits;

SheetTile readSheetTile(const Field& field)
{
    Members members(field);
    SheetTile tile;
    members.read("collision", tile.collision);
    for (const Field& element : members.elements("animation")) {
        Members frame(element);
        tile.animation.push_back(
            {frame.require("tile").integer(0, kLargestArtNumber), frame.require("duration").integer(1)});
        frame.refuseRest();
    }
    members.read("image", tile.image);
    members.read("rect", tile.rect);
    tile.unknown = members.rest();
    return tile;
}

Terrain readTerrain(const Field& field)
{
    Members members(field);
    Terrain terrain;
    members.read("name", terrain.name);
    members.read("corners", terrain.corners);
    for (const auto& [arrangement, tile] : members.require("tiles").numberedMembers(0, UINT8_MAX))
        terrain.tiles[arrangement] = tile.integer(0, kLargestArtNumber);
    terrain.unknown = members.rest();
    return terrain;
}

Tileset readTileset(const Field& field, const TileMap& map, int nextNumber)
{
    Members members(field);
    Tileset tileset{.image = members.require("image").text(),
                    .firstNumber = nextNumber,
                    .tileWidth = map.tileWidth(),
                    .tileHeight = map.tileHeight()};
    members.read("name", tileset.name);
    members.read("first_number", tileset.firstNumber, 1, kLargestArtNumber);
    members.read("tile_width", tileset.tileWidth, 1, limits::kPixelsPerSide);
    members.read("tile_height", tileset.tileHeight, 1, limits::kPixelsPerSide);
    members.read("margin", tileset.margin, 0, limits::kPixelsPerSide);
    members.read("spacing", tileset.spacing, 0, limits::kPixelsPerSide);
    members.read("offset", tileset.offset);
    members.read("transparent", tileset.transparent);
    members.read("fits_cells", tileset.fitsCells);
    tileset.columns = members.require("columns").integer(1, kLargestArtNumber);
    tileset.tileCount = members.require("tile_count").integer(0, kLargestArtNumber - tileset.firstNumber + 1);
    if (const auto tiles = members.find("tiles")) {
        for (const auto& [index, tile] : tiles->numberedMembers(0, kLargestArtNumber))
            tileset.tiles[index] = readSheetTile(tile);
    }
    for (const Field& terrain : members.elements("terrains"))
        tileset.terrains.push_back(readTerrain(terrain));
    tileset.unknown = members.rest();
    return tileset;
}

/// Art layers are as large as the map, so that any cell can be painted. Cells beyond it would be lost unseen.
Grid readArtCells(const Field& field, const TileMap& map)
{
    Grid cells = field.grid();
    if (cells.cols() > map.cols() || cells.rows() > map.rows())
        field.refuse(concat(cells.cols(), " by ", cells.rows(), " cells do not fit the grid of ", map.cols(), " by ",
                            map.rows()));
    if (cells.range() == map.range())
        return cells;
    Grid padded(map.cols(), map.rows());
    for (const Cell cell : cells.range())
        padded.set(cell, cells.at(cell));
    return padded;
}

Decal readDecal(const Field& field)
{
    Members members(field);
    Decal decal{.box = members.require("box").box()};
    if (const auto tile = members.find("tile"))
        decal.tile = static_cast<std::int32_t>(static_cast<std::uint32_t>(tile->number(1, UINT32_MAX)));
    else
        decal.image = members.require("image").text();
    members.read("rect", decal.rect);
    members.read("transparent", decal.transparent);
    members.read("rotation", decal.rotation, -limits::kCoordinate, limits::kCoordinate);
    members.read("opacity", decal.opacity, 0, 1);
    members.read("repeat_x", decal.repeatsX);
    members.read("repeat_y", decal.repeatsY);
    for (const auto& [key, flip] : {std::pair("flip_x", ArtCell::kFlipX), std::pair("flip_y", ArtCell::kFlipY)}) {
        if (const auto given = decal.tile == 0 ? members.find(key) : std::nullopt; given && given->flag())
            decal.flips |= flip;
    }
    members.refuseRest();
    return decal;
}

Origin readOrigin(const Field& field)
{
    Members members(field);
    Origin origin{.file = members.require("file").text()};
    origin.choices = members.rest(
        std::array<std::string_view, 6>{"collision", "hero", "level", "no_guess", "tile_size", "solid_tiles"});
    return origin;
}

ArtLayer readLayer(const Field& field, const TileMap& map, int version)
{
    Members members(field);
    ArtLayer layer{.cells = readArtCells(members.require("cells"), map)};
    members.read("name", layer.name);
    members.read("front", layer.front);
    members.read("visible", layer.visible);
    members.read("locked", layer.locked);
    members.read("collides", layer.collides);
    members.read("opacity", layer.opacity, 0, 1);
    members.read("offset", layer.offset);
    members.read("tint", layer.tint);
    for (const Field& decal : members.elements("decals"))
        layer.decals.edit().push_back(readDecal(decal));
    if (version >= 2) {
        if (const auto rules = members.find(kTileRulesKey))
            layer.rules = readTileRules(*rules);
        members.read(kRuleOverflowKey, layer.isOverflow);
        if (layer.rules && (layer.isOverflow || layer.collides))
            members.require(layer.collides ? "collides" : kRuleOverflowKey)
                .refuse(R"(it cannot be true on a layer that has "tile_rules")");
    }
    layer.unknown = members.rest(std::array<std::string_view, 3>{"group", "parallax", "parallax_origin"});
    takeLooks(layer);
    return layer;
}

} // namespace

void readArt(Level& level, Members& members, int version)
{
    int nextNumber = 1;
    for (const Field& element : members.elements("tilesets")) {
        const Tileset& tileset = level.tilesets.edit().emplace_back(readTileset(element, level.map, nextNumber));
        nextNumber = std::max(nextNumber, tileset.firstNumber + tileset.tileCount);
    }
    for (const Field& element : members.elements("layers", limits::kLayers))
        level.layers.edit().push_back(readLayer(element, level.map, version));
    std::ranges::stable_sort(level.layers.edit(), {}, &ArtLayer::front);
    members.read("background_color", level.background);
    if (const auto origin = members.find("imported_from"))
        level.origin = readOrigin(*origin);
}

bool hasIdleTileRules(const Level& level)
{
    return std::ranges::any_of(*level.layers, [](const ArtLayer& layer) {
        const Value* value = layer.unknown.find(kTileRulesKey);
        return value && guarded([&] { return readTileRules(Field(*value)); });
    });
}

} // namespace tilestep
