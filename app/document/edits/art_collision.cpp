#include "art_collision.h"

#include "turning.h"

namespace tilestep {
namespace {

/// Whether two levels have the same layers, and every tile that collides in them names the same id in both.
bool artNamesTheSameIds(Level before, Level after)
{
    ArtCollision oldArt(before);
    ArtCollision newArt(after);
    const auto isAlike = [&](std::int32_t packed) { return oldArt.idOf(packed) == newArt.idOf(packed); };
    return before.layers == after.layers && std::ranges::all_of(*after.layers, [&](const ArtLayer& layer) {
               return !layer.collides || std::ranges::all_of(layer.cells.distinctValues(), isAlike);
           });
}

} // namespace

std::optional<TileId> ArtCollision::idOf(std::int32_t packed)
{
    const auto [known, isNew] = m_known.try_emplace(packed);
    if (isNew) {
        const ArtCell art = ArtCell::unpack(packed);
        const Tileset* tileset = m_level.tilesetOf(art.number);
        const SheetTile* tile = tileset ? tileset->tile(art.number - tileset->firstNumber) : nullptr;
        if (tile && tile->collision)
            known->second = turnedId(m_level.map, *tile->collision, art.flips);
    }
    return known->second;
}

TileId ArtCollision::idAt(Cell cell)
{
    for (auto layer = m_level.layers->rbegin(); layer != m_level.layers->rend(); ++layer) {
        const std::int32_t packed = layer->collides ? layer->cells.at(cell) : 0;
        if (const auto id = packed != 0 ? idOf(packed) : std::nullopt)
            return *id;
    }
    return 0;
}

void changeArt(Level& level, const std::function<void(Level&)>& change)
{
    Level before = level;
    change(level);
    if (artNamesTheSameIds(before, level))
        return;
    ArtCollision oldArt(before);
    ArtCollision newArt(level);
    for (const Cell cell : level.map.range()) {
        if (level.map.at(cell) == oldArt.idAt(cell))
            level.map.set(cell, newArt.idAt(cell));
    }
}

void resetCollisionFromArt(Level& level, const std::function<bool(Cell)>& wanted)
{
    ArtCollision art(level);
    for (const Cell cell : level.map.range()) {
        if (wanted(cell))
            level.map.set(cell, art.idAt(cell));
    }
}

void setSheetCollision(Level& level, int tileset, std::span<const int> indices, std::optional<TileId> id)
{
    changeArt(level, [&](Level& changed) {
        std::map<int, SheetTile>& tiles = changed.tilesets.edit()[tileset].tiles;
        for (const int index : indices)
            tiles[index].collision = id;
        std::erase_if(tiles, [](const auto& entry) { return entry.second == SheetTile{}; });
    });
}

void describeTile(Level& level, TileId id, const Tile& tile, bool solid)
{
    const Tile old = level.map.tile(id) ? *level.map.tile(id) : Tile{};
    const auto describe = [&](Level& changed) { describeTile(changed.map, id, tile, solid); };
    if (level.layers->empty() || turnAlike(old, tile))
        describe(level);
    else
        changeArt(level, describe);
}

TileId idForShape(TileMap& map, const Shape& shape)
{
    const auto fits = [&](const Tile& tile) {
        return tile.shape == shape && !tile.deadly && !tile.climbable && tile.friction == 1 && tile.conveyor == Vec2{}
               && !tile.blocks && !tile.turnedFrom && tile.collisionShapes.empty();
    };
    if (shape.type == Shape::Type::None) {
        for (const TileId id : map.solidIds()) {
            if (id > 0 && (!map.tile(id) || fits(*map.tile(id))))
                return id;
        }
    } else {
        for (const auto& [id, tile] : map.tiles()) {
            if (fits(tile))
                return id;
        }
    }
    return addIdWithShape(map, shape);
}

TileId addIdWithShape(TileMap& map, const Shape& shape)
{
    constexpr std::array kNames{"wall", "slope", "one-way", "ladder", "ledge", "mask"};
    const TileId id = unusedId(map);
    describeTile(map, id, {.name = kNames[static_cast<std::size_t>(shape.type)], .shape = shape},
                 shape.type == Shape::Type::None);
    return id;
}

void replaceId(Level& level, TileId from, TileId to)
{
    changeArt(level, [&](Level& changed) {
        for (Tileset& tileset : changed.tilesets.edit()) {
            for (auto& [index, tile] : tileset.tiles)
                tile.collision = tile.collision == from ? to : tile.collision;
        }
    });
    for (const Cell cell : level.map.range()) {
        if (level.map.at(cell) == from)
            level.map.set(cell, to);
    }
}

} // namespace tilestep
