#include "tile_meaning.h"

#include "formats/tiling/rule_painting.h"
#include "turning.h"

namespace tilestep {
namespace {

void swapIds(Level& level, TileId a, TileId b)
{
    const auto swapped = [a, b](TileId id) { return id == a ? b : id == b ? a : id; };
    const TileMap old = level.map;
    level.map.removeTile(a);
    level.map.removeTile(b);
    for (const auto& [id, described] : old.tiles()) {
        Tile tile = described;
        if (tile.turnedFrom)
            tile.turnedFrom->id = swapped(tile.turnedFrom->id);
        if (swapped(id) != id || tile != described)
            level.map.setTile(swapped(id), std::move(tile));
    }
    level.map.setSolid(a, old.solidIds().contains(b));
    level.map.setSolid(b, old.solidIds().contains(a));
    for (const Cell cell : old.range()) {
        if (const TileId id = old.at(cell); swapped(id) != id)
            level.map.set(cell, swapped(id));
    }
    for (ArtLayer& layer : level.layers.edit()) {
        if (layer.rules)
            layer.rules = withRenumberedIds(**layer.rules, swapped);
    }
    for (Tileset& tileset : level.tilesets.edit()) {
        for (auto& [index, tile] : tileset.tiles) {
            if (tile.collision)
                tile.collision = swapped(*tile.collision);
        }
    }
}

} // namespace

TileMeaning meaningOf(const TileMap& map, TileId id)
{
    TileMeaning meaning{map.tile(id) ? *map.tile(id) : Tile{}, map.solidIds().contains(id)};
    meaning.tile.turnedFrom.reset();
    return meaning;
}

std::set<TileId> definedIds(const TileMap& map)
{
    std::set<TileId> ids = map.solidIds();
    for (const auto& [id, tile] : map.tiles())
        ids.insert(id);
    return ids;
}

std::optional<TileId> findId(const TileMap& map, const TileMeaning& meaning, TileId likely)
{
    if (meaningOf(map, likely) == meaning)
        return likely;
    for (const auto& [id, tile] : map.tiles()) {
        if (meaningOf(map, id) == meaning)
            return id;
    }
    return std::nullopt;
}

TileId adoptId(TileMap& map, const TileMeaning& meaning, TileId likely)
{
    if (likely == 0 || likely == kOutside)
        return likely;
    if (const auto found = findId(map, meaning, likely))
        return *found;
    const TileId added = unusedId(map);
    describeTile(map, added, meaning.tile, meaning.solid);
    return added;
}

Level withIdsOf(Level level, const TileMap& model)
{
    const auto isInPlace = [&](TileId id) { return meaningOf(level.map, id) == meaningOf(model, id); };
    for (const auto& [wanted, described] : model.tiles()) {
        if (wanted == 0 || isInPlace(wanted))
            continue;
        if (const auto found = findId(level.map, meaningOf(model, wanted), wanted);
            found && *found != 0 && !isInPlace(*found) && model.tile(*found))
            swapIds(level, wanted, *found);
    }
    return level;
}

} // namespace tilestep
