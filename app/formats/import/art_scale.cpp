#include "art_scale.h"

#include "formats/tiling/rule_painting.h"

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

std::vector<CollisionShape> stretched(std::vector<CollisionShape> shapes, Vec2 factor, double limit)
{
    for (CollisionShape& shape : shapes) {
        for (Vec2& point : shape.points) {
            point = stretched(point, factor);
            point = {std::clamp(point.x, -limit, limit), std::clamp(point.y, -limit, limit)};
        }
    }
    return shapes;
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
        if (layer.parallaxOrigin)
            layer.parallaxOrigin = stretched(*layer.parallaxOrigin, factor);
        for (Decal& decal : layer.decals.edit())
            decal.box = stretched(decal.box, factor);
    }
    changeTileRules(level, [&](TileRule& rule) {
        for (const Axis axis : kAxes) {
            const auto scaled = [&](double pixels) {
                return std::clamp<double>(pixels * factor[axis], -limits::kPixelsPerSide, limits::kPixelsPerSide);
            };
            rule.offset[axis] = scaled(rule.offset[axis]);
            for (Cell* end : {&rule.jitter.first, &rule.jitter.last})
                (*end)[axis] = static_cast<int>(std::lround(scaled((*end)[axis])));
        }
    });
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
        Tile tile = entry.second;
        tile.collisionShapes = stretched(tile.collisionShapes, factor, limits::kTileShapeReach);
        if (tile.shape.type == Shape::Type::Mask)
            tile.shape.mask = {tileSize, tileSize, [&](int x, int y) {
                                   return entry.second.shape.mask.at(x * old.tileWidth() / tileSize,
                                                                     y * old.tileHeight() / tileSize);
                               }};
        if (tile != entry.second)
            level.map.setTile(entry.first, std::move(tile));
    }
    level.map.setCollisionShapes(stretched(old.collisionShapes(), factor, limits::kCoordinate));
    const auto stretchEntity = [&](Entity& entity) {
        entity.box = entity.box.empty() ? entity.box : stretched(entity.box, factor);
        if (entity.sprite && entity.sprite->rect) {
            entity.sprite->size = stretched(entity.sprite->size.value_or(entity.sprite->rect->size()), factor);
            entity.sprite->offset = stretched(entity.sprite->offset, factor);
        }
    };
    std::ranges::for_each(level.entities.edit(), stretchEntity);
    for (auto& [name, type] : level.types.edit())
        stretchEntity(type.entity);
    for (Boundary& boundary : level.boundaries.edit()) {
        for (Vec2& point : boundary.polygon.points)
            point = stretched(point, factor);
    }
}

} // namespace tilestep
