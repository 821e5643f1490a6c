#include "tile_map.h"

namespace tilestep {

TileMap::Form TileMap::Form::of(const Tile& tile, Vec2 tileSize)
{
    if (!tile.collisionShapes.empty())
        return {Kind::Nothing};
    if (tile.blocks)
        return {};
    const Shape& shape = tile.shape;
    switch (shape.type) {
    case Shape::Type::OneWay: return {Kind::OneWay, 0, tileSize.x, tileSize.y, tileSize.y};
    case Shape::Type::Slope:
        if (shape.left <= 0 && shape.right <= 0)
            return {Kind::Nothing};
        if (shape.ceiling)
            return {Kind::Solid, 0, tileSize.x, tileSize.y, tileSize.y};
        return {Kind::Solid, 0, tileSize.x, shape.left * tileSize.y, shape.right * tileSize.y};
    case Shape::Type::Mask: {
        const Box opaque = shape.mask.opaqueBounds();
        if (opaque.empty() || opaque.right() > tileSize.x || opaque.bottom() > tileSize.y)
            return {};
        return {Kind::Solid, opaque.x, opaque.right(), tileSize.y - opaque.y, tileSize.y - opaque.y};
    }
    default: return {};
    }
}

} // namespace tilestep
