#pragma once

#include "document/edits/layer_edits.h"
#include "document/edits/layer_painter.h"
#include "support/sketch.h"

#include <QStringList>

namespace tilestep::test {

/// A grid in the letters of sketch(), with `|` between rows. Ids from 2 to 9 are digits.
inline QString drawn(const Grid& grid)
{
    QStringList rows(grid.rows());
    for (const Cell cell : grid.range()) {
        if (const int id = grid.at(cell); grid.contains(cell))
            rows[cell.row] += QChar(id == 0 ? '.' : id == 1 ? '#' : id < 0 ? '?' : id < 10 ? '0' + id : id);
    }
    return rows.join('|');
}

/// A sketched level with two colliding layers and a 2 by 2 sheet. Art 1 is a wall, 2 is `/`, 3 is `-`, 4 is scenery.
inline Level artLevel(const std::vector<std::string>& rows)
{
    Level level = sketchLevel(rows, {});
    level.map.setTile('/', {.shape = Shape::slope(0, 1)});
    level.map.setTile('-', {.shape = {.type = Shape::Type::OneWay}});
    addTileset(level, {.name = "sheet",
                       .image = "/sheet.png",
                       .columns = 2,
                       .tileCount = 4,
                       .tiles = {{0, {.collision = 1}}, {1, {.collision = '/'}}, {2, {.collision = '-'}}}});
    addLayer(level, kCollisionLayer, "low", true);
    addLayer(level, 0, "high", true);
    return level;
}

/// Paints a layer's top row from the left.
inline void paintRow(Level& level, int layer, const std::vector<std::int32_t>& values)
{
    LayerPainter painter(level, layer);
    for (int col = 0; col < std::ssize(values); ++col)
        painter.put({col, 0}, values[col]);
}

} // namespace tilestep::test
