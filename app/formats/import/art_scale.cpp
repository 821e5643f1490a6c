#include "art_scale.h"

#include <tilestep/geometry/limits.h>

namespace tilestep {
namespace {

Vec2 stretched(Vec2 point, Vec2 factor)
{
    return limits::clamped({point.x * factor.x, point.y * factor.y});
}

Box stretched(const Box& box, Vec2 factor)
{
    return Box::between({}, stretched(box.size(), factor)).at(stretched(box.position(), factor));
}

} // namespace

void scaleArt(Level& level, Vec2 factor)
{
    const Vec2 cell = level.map.tileSize();
    for (Tileset& tileset : level.tilesets.edit()) {
        const Vec2 tile = Pixel{tileset.tileWidth, tileset.tileHeight}.corner();
        if (tile == cell || tileset.fitsCells)
            tileset.fitsCells = tileset.image.empty() || tile != stretched(cell, factor);
        tileset.offset = stretched(tileset.offset, factor);
    }
    for (ArtLayer& layer : level.layers.edit()) {
        layer.offset = stretched(layer.offset, factor);
        for (Decal& decal : layer.decals.edit())
            decal.box = stretched(decal.box, factor);
    }
}

void resizeImportedCells(Level& level, int tileSize)
{
    const TileMap old = level.map;
    const Vec2 factor{tileSize / old.tileSize().x, tileSize / old.tileSize().y};
    if (factor == Vec2{1, 1})
        return;
    scaleArt(level, factor);
    level.map.setTileSize(tileSize, tileSize);
    for (const auto& entry : old.tiles()) {
        if (entry.second.shape.type != Shape::Type::Mask)
            continue;
        Tile tile = entry.second;
        tile.shape.mask = {tileSize, tileSize, [&](int x, int y) {
                               return entry.second.shape.mask.at(x * old.tileWidth() / tileSize,
                                                                 y * old.tileHeight() / tileSize);
                           }};
        level.map.setTile(entry.first, std::move(tile));
    }
    for (Entity& entity : level.entities.edit()) {
        entity.box = stretched(entity.box, factor);
        if (entity.sprite && entity.sprite->rect) {
            entity.sprite->size = stretched(entity.sprite->size.value_or(entity.sprite->rect->size()), factor);
            entity.sprite->offset = stretched(entity.sprite->offset, factor);
        }
    }
    for (Boundary& boundary : level.boundaries.edit()) {
        for (Vec2& point : boundary.polygon.points)
            point = stretched(point, factor);
    }
}

} // namespace tilestep
