#include "reshape.h"

#include "entity_edits.h"
#include "formats/import/art_scale.h"
#include "formats/import/hero.h"
#include "shape_edits.h"

namespace tilestep {
namespace {

/// A grid of `size` whose cells come from `source(cell)`. Cells with no source are 0, and short rows stay short.
Grid rearranged(const Grid& old, Cell size, std::int32_t outside, const std::function<Cell(Cell)>& source)
{
    Grid grid;
    std::vector<std::int32_t> values;
    for (int row = 0; row < size.row; ++row) {
        values.clear();
        std::size_t length = 0;
        for (int col = 0; col < size.col; ++col) {
            const Cell from = source({col, row});
            const bool missing = old.range().contains(from) && !old.contains(from);
            values.push_back(missing ? outside : old.at(from));
            length = missing ? length : values.size();
        }
        // The first row is always whole, since the longest row sets the width.
        grid.appendRow(std::span(values).first(row == 0 ? values.size() : length));
    }
    return grid;
}

void rearrange(Level& level, Cell size, const std::function<Cell(Cell)>& source,
               const std::function<Vec2(Vec2)>& shiftAt)
{
    level.map.setGrid(rearranged(level.map.grid(), size, kOutside, source));
    for (ArtLayer& layer : level.layers.edit()) {
        layer.cells = rearranged(layer.cells, size, 0, source);
        for (Decal& decal : layer.decals.edit())
            decal.box = heldWithinLimits(decal.box.moved(shiftAt(decal.box.centre())));
    }
    for (Entity& entity : level.entities.edit()) {
        changeWaypoints(entity, [&](Vec2 point) { return point + shiftAt(entity.box.at(point).centre()); });
        entity.box = heldWithinLimits(entity.box.moved(shiftAt(entity.box.centre())));
    }
    for (Boundary& boundary : level.boundaries.edit()) {
        for (Vec2& point : boundary.polygon.points)
            point = heldWithinLimits(Box{}.at(point + shiftAt(point))).position();
    }
    changeShapes(level, [&](std::vector<CollisionShape>& shapes) {
        for (CollisionShape& shape : shapes) {
            // A point on the edge of a cell goes with the cell that the shape is in.
            const Vec2 centre = shape.bounds().centre();
            changePoints(shape, [&](Vec2 point) { return point + shiftAt(point + (centre - point) * 1e-9); });
        }
    });
}

} // namespace

void reframe(Level& level, const CellRange& range)
{
    const Vec2 shift = Vec2{} - level.map.boundsOf(range.first).position();
    rearrange(
        level, {range.cols(), range.rows()}, [&](Cell cell) { return cell + range.first; },
        [&](Vec2) { return shift; });
}

CellRange anchoredRange(const TileMap& map, Cell size, Vec2 anchor)
{
    const Cell first{static_cast<int>((map.cols() - size.col) * anchor.x),
                     static_cast<int>((map.rows() - size.row) * anchor.y)};
    return {first, first + size - Cell{1, 1}};
}

void rescale(Level& level, int tileWidth, int tileHeight, const Rules& rules)
{
    const Vec2 factor{tileWidth / level.map.tileSize().x, tileHeight / level.map.tileSize().y};
    const auto scaled = [&](const Box& box) {
        return heldWithinLimits({box.x * factor.x, box.y * factor.y, box.w * factor.x, box.h * factor.y});
    };
    const auto scaledPoint = [&](Vec2 point) { return scaled(Box{}.at(point)).position(); };
    scaleArt(level, factor);
    resizeCells(level.map, tileWidth, tileHeight);
    changeShapes(level, [&](std::vector<CollisionShape>& shapes) {
        for (CollisionShape& shape : shapes)
            changePoints(shape, scaledPoint);
    });
    for (Entity& entity : level.entities.edit()) {
        entity.box = scaled(entity.box);
        changeWaypoints(entity, scaledPoint);
        scaleSpeeds(entity, factor.y, rules);
        scaleRules(entity, factor.y, rules);
    }
    for (Boundary& boundary : level.boundaries.edit())
        std::ranges::transform(boundary.polygon.points, boundary.polygon.points.begin(), scaledPoint);
}

void insertLines(Level& level, Axis axis, int index, int count)
{
    Cell size{level.map.cols(), level.map.rows()};
    count = std::min(count, limits::kCellsPerSide - size[axis]);
    size[axis] += count;
    const double tile = level.map.tileSize()[axis];
    const auto source = [&](Cell cell) {
        if (cell[axis] >= index)
            cell[axis] = cell[axis] < index + count ? -1 : cell[axis] - count;
        return cell;
    };
    rearrange(level, size, source,
              [&](Vec2 point) { return Vec2::along(axis, point[axis] >= index * tile ? count * tile : 0); });
}

void deleteLines(Level& level, Axis axis, int index, int count)
{
    Cell size{level.map.cols(), level.map.rows()};
    count = std::min({count, size[axis] - index, size[axis] - 1});
    if (count <= 0)
        return;
    size[axis] -= count;
    const double tile = level.map.tileSize()[axis];
    const auto source = [&](Cell cell) {
        cell[axis] += cell[axis] >= index ? count : 0;
        return cell;
    };
    // What stood in the deleted lines ends up in the line that takes their place.
    rearrange(level, size, source, [&](Vec2 point) {
        return Vec2::along(axis, -tile * std::clamp(floorToInt(point[axis] / tile) - index, 0, count));
    });
}

} // namespace tilestep
