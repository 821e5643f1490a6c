#include "project_value.h"

#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

Tileset sheetAmongCellsOf(const TileMap& map, Tileset sheet)
{
    sheet.tileWidth = sheet.tileWidth > 0 ? sheet.tileWidth : map.tileWidth();
    sheet.tileHeight = sheet.tileHeight > 0 ? sheet.tileHeight : map.tileHeight();
    return sheet;
}

/// `map` with other meanings for its ids.
TileMap redescribed(const TileMap& map, std::set<TileId> solidIds, std::map<TileId, Tile> tiles)
{
    if (solidIds == map.solidIds() && tiles == map.tiles())
        return map;
    TileMap result(map.grid(), map.tileWidth(), map.tileHeight(), std::move(solidIds), std::move(tiles));
    result.setPits(map.pits());
    result.setCollisionShapes(map.collisionShapes());
    return result;
}

std::vector<Tileset> withSharedSheets(const Level& level, const std::vector<Tileset>& shared)
{
    const std::vector<Tileset>& own = *level.tilesets;
    int nextNumber = 1;
    for (const std::vector<Tileset>* sheets : {&own, &shared}) {
        for (const Tileset& sheet : *sheets)
            nextNumber = std::max(nextNumber, sheet.firstNumber + sheet.tileCount);
    }
    std::vector<Tileset> before;
    std::vector<Tileset> after;
    for (const Tileset& sheet : shared) {
        const auto replaces = [&](const Tileset& other) {
            return other.name == sheet.name && (!sheet.name.empty() || other.image == sheet.image);
        };
        const auto collides = [&](const Tileset& other) { return shareNumbers(sheet, other); };
        if (std::ranges::any_of(own, replaces))
            continue;
        if (std::ranges::none_of(own, collides) && std::ranges::none_of(before, collides))
            before.push_back(sheetAmongCellsOf(level.map, sheet));
        else if (sheet.tileCount <= static_cast<int>(ArtCell::kNumberBits) - nextNumber)
            after.emplace_back(sheetAmongCellsOf(level.map, sheet)).firstNumber =
                std::exchange(nextNumber, nextNumber + sheet.tileCount);
    }
    before.insert(before.end(), own.begin(), own.end());
    before.insert(before.end(), after.begin(), after.end());
    return before;
}

} // namespace

bool isSharedSheet(const Tileset& sheet, const Tileset& shared, const TileMap& map)
{
    if (sheet.name != shared.name || sheet.image != shared.image)
        return false;
    Tileset expected = sheetAmongCellsOf(map, shared);
    expected.firstNumber = sheet.firstNumber;
    return sheet == expected;
}

bool showsSheet(const Level& level, const Tileset& sheet)
{
    const auto isOfSheet = [&](std::int32_t packed) { return sheet.holds(ArtCell::unpack(packed).number); };
    return std::ranges::any_of(*level.layers, [&](const ArtLayer& layer) {
        return std::ranges::any_of(layer.cells.distinctValues(), isOfSheet)
               || std::ranges::any_of(*layer.decals, isOfSheet, &Decal::tile);
    });
}

void addSharedTiles(Level& level, const SharedParts& shared)
{
    std::set<TileId> solidIds = level.map.solidIds();
    std::map<TileId, Tile> tiles = level.map.tiles();
    solidIds.insert(shared.solidIds.begin(), shared.solidIds.end());
    tiles.insert(shared.tiles.begin(), shared.tiles.end());
    level.map = redescribed(level.map, std::move(solidIds), std::move(tiles));
    if (!kCompact && !shared.tilesets.empty())
        level.tilesets = withSharedSheets(level, shared.tilesets);
}

Level withSharedParts(Level level, const SharedParts& shared)
{
    addSharedTiles(level, shared);
    if (std::ranges::any_of(shared.types, [&](const auto& type) { return !level.types->contains(type.first); })) {
        EntityTypes types = *level.types;
        types.insert(shared.types.begin(), shared.types.end());
        setTypes(level, types);
    }
    return level;
}

Level withoutSharedParts(Level level, const SharedParts& shared)
{
    std::set<TileId> solidIds = level.map.solidIds();
    std::map<TileId, Tile> tiles = level.map.tiles();
    std::erase_if(solidIds, [&](TileId id) { return shared.solidIds.contains(id); });
    std::erase_if(tiles, [&](const auto& entry) {
        const auto found = shared.tiles.find(entry.first);
        return found != shared.tiles.end() && found->second == entry.second;
    });
    level.map = redescribed(level.map, std::move(solidIds), std::move(tiles));

    // A sheet that has other numbers here keeps them in the level's own file, once a cell depends on them.
    const std::vector<Tileset> all = *level.tilesets;
    std::erase_if(level.tilesets.edit(), [&](const Tileset& sheet) {
        return std::ranges::any_of(shared.tilesets, [&](const Tileset& model) {
            return isSharedSheet(sheet, model, level.map)
                   && (sheet.firstNumber == model.firstNumber || !showsSheet(level, sheet));
        });
    });
    const std::vector<Tileset> back = withSharedSheets(level, shared.tilesets);
    if (std::ranges::any_of(all, [&](const Tileset& sheet) {
            return std::ranges::count(back, sheet) == 0 && showsSheet(level, sheet);
        }))
        level.tilesets = all;
    return level;
}

} // namespace tilestep
