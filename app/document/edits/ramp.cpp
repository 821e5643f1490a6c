#include "ramp.h"

#include "terrain.h"

namespace tilestep {
namespace {

std::optional<ArtCell> artWithShape(const Level& level, const Shape& shape)
{
    for (const Flips flips : {Flips{0}, ArtCell::kFlipX, ArtCell::kFlipY, ArtCell::kFlipX | ArtCell::kFlipY}) {
        for (const Tileset& tileset : *level.tilesets) {
            const auto fits = [&](int index) {
                const SheetTile* sheetTile = tileset.tile(index);
                if (!sheetTile || !sheetTile->collision)
                    return false;
                const Tile* tile = level.map.tile(*sheetTile->collision);
                if (tile && !tile->collisionShapes.empty())
                    return false;
                const Shape own = tile ? tile->shape : Shape{};
                if (own.type == Shape::Type::None)
                    return shape.type == Shape::Type::None && level.map.solidIds().contains(*sheetTile->collision);
                return own.type == Shape::Type::Slope && turnedShape(own, flips, level.map) == shape;
            };
            // The middle of a terrain is what the inside of a hill looks like.
            for (const Terrain& terrain : tileset.terrains) {
                if (!terrain.tiles.empty() && fits(terrain.tiles.rbegin()->second))
                    return ArtCell{tileset.firstNumber + terrain.tiles.rbegin()->second, flips};
            }
            for (const auto& [index, sheetTile] : tileset.tiles) {
                if (fits(index))
                    return ArtCell{tileset.firstNumber + index, flips};
            }
        }
    }
    return std::nullopt;
}

void paintShape(LayerPainter& painter, Cell cell, const Shape& shape)
{
    if (!painter.reaches(cell))
        return;
    Level& level = painter.level();
    if (const auto art = painter.layer() != kCollisionLayer ? artWithShape(level, shape) : std::nullopt)
        painter.put(cell, art->packed());
    else
        level.map.set(cell, idForShape(level.map, shape));
}

} // namespace

void paintRamp(LayerPainter& painter, Cell from, Cell to, bool ceiling)
{
    // Work from the thin end of the ramp to the thick one.
    const int rise = ceiling ? 1 : -1;
    if ((to.row - from.row) * rise < 0)
        std::swap(from, to);
    const int across = to.col < from.col ? -1 : 1;
    const int cols = std::abs(to.col - from.col) + 1;
    const int rows = std::min(std::abs(to.row - from.row) + 1, cols);

    for (int row = 0; row < rows; ++row) {
        const int first = row * cols / rows;
        const int length = (row + 1) * cols / rows - first;
        for (int step = 0; step < length; ++step) {
            const double thin = static_cast<double>(step) / length;
            const double thick = static_cast<double>(step + 1) / length;
            const int col = from.col + across * (first + step);
            paintShape(painter, {col, from.row + rise * row},
                       across > 0 ? Shape::slope(thin, thick, ceiling) : Shape::slope(thick, thin, ceiling));
            for (int beneath = 0; beneath < row; ++beneath)
                paintShape(painter, {col, from.row + rise * beneath}, {});
        }
    }

    for (const Tileset& tileset : *painter.level().tilesets) {
        for (const Terrain& terrain : tileset.terrains) {
            if (painter.layer() != kCollisionLayer)
                retileTerrain(painter, tileset, terrain, CellRange::spanning(from, to).grown(1));
        }
    }
}

} // namespace tilestep
