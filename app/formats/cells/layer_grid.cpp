#include "layer_grid.h"

#include <tilestep/geometry/text.h>

#include <numeric>

namespace tilestep {

int commonCellLength(std::span<const int> lengths)
{
    const int finest = std::ranges::min(lengths);
    const int divisor = std::accumulate(lengths.begin(), lengths.end(), 0, std::gcd<int, int>);
    return divisor * 4 >= finest ? divisor : finest;
}

void measureImportedMap(ImportedMap& imported, const Field& level, Vec2 pixels, Cell tileSize)
{
    imported.tileSize = tileSize;
    const Cell size = imported.size = {ceilToInt(pixels.x / tileSize.col), ceilToInt(pixels.y / tileSize.row)};
    if (std::max(size.col, size.row) > limits::kCellsPerSide)
        level.refuse(
            concat(size.col, " by ", size.row, " cells are past the limit of ", limits::kCellsPerSide, " a side"));
    if (const Vec2 whole = Pixel{size.col * tileSize.col, size.row * tileSize.row}.corner(); whole != pixels)
        imported.warn(concat("The level's edge cuts through its last cells, so it has grown from ", pixels.x, " by ",
                             pixels.y, " pixels to ", whole.x, " by ", whole.y, "."));
}

void addValueLayer(ImportedMap& imported, ImportedLayer layer, const Grid& values, Cell cellSize)
{
    const Cell ours = imported.tileSize;
    const std::int64_t filled = values.filledCount();
    const bool divides = cellSize.col % ours.col == 0 && cellSize.row % ours.row == 0;
    if (filled > 0 && !divides)
        imported.warn(
            concat("The cells of ", inQuotes(layer.art.name), " were moved onto the grid of ", ours.col, " pixels."));

    // Whole cells of the offset are taken up. With what is left, the layer begins before the map and ends after it.
    const Vec2 offset = std::exchange(layer.art.offset, {});
    Cell size = imported.size;
    for (const Axis axis : kAxes) {
        const double rest =
            divides && filled > 0 ? offset[axis] - std::ceil(offset[axis] / ours[axis]) * ours[axis] : 0;
        layer.art.offset[axis] = rest;
        size[axis] += rest != 0 ? 1 : 0;
    }
    const auto lineUnderCentre = [&](Axis axis, int line) {
        return floorToInt(((line + 0.5) * ours[axis] + layer.art.offset[axis] - offset[axis]) / cellSize[axis]);
    };
    Grid& grid = layer.art.cells = {};
    for (std::vector<std::int32_t> row(size.col); grid.rows() < size.row; grid.appendRow(row)) {
        const int y = lineUnderCentre(Axis::Y, grid.rows());
        for (int col = 0; col < size.col; ++col)
            row[col] = values.at({lineUnderCentre(Axis::X, col), y});
    }
    layer.kind = ImportedLayer::Kind::Values;
    imported.filledCells.emplace_back(layer.art.name, filled);
    imported.layers.push_back(std::move(layer));
}

} // namespace tilestep
