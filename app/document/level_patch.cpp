#include "level_patch.h"

#include "document/edits/layer_painter.h"

#include <tilestep/geometry/limits.h>

namespace tilestep {
namespace {

/// The key under which a patch lists the column and row of each chunk's first cell.
constexpr std::string_view kChunksKey = "tilestep_patch";

constexpr int kChunkSide = Grid::kChunkSide;
constexpr CellRange kChunkCells{{0, 0}, {kChunkSide - 1, kChunkSide - 1}};

/// Gives each of a level's grids, the collision grid among them, what `gridOf` returns for its layer.
void replaceGrids(Level& level, const std::function<Grid(int)>& gridOf)
{
    level.map.setGrid(gridOf(kCollisionLayer));
    for (int layer = 0; layer < std::ssize(*level.layers); ++layer)
        level.layers.edit()[layer].cells = gridOf(layer);
}

std::vector<Cell> chunksOfPatch(const Level& patch)
{
    const Value* listed = patch.unknown->find(kChunksKey);
    const Array* numbers = listed ? listed->as<Array>() : nullptr;
    std::vector<Cell> chunks;
    for (std::size_t index = 0; numbers && index + 1 < numbers->size(); index += 2) {
        const auto* col = (*numbers)[index].as<Number>();
        const auto* row = (*numbers)[index + 1].as<Number>();
        if (col && row)
            chunks.push_back({floorToInt(col->value), floorToInt(row->value)});
    }
    return chunks;
}

} // namespace

std::optional<Level> patchOf(const LevelDiff& diff)
{
    const Level& earlier = diff.before;
    const Level& later = diff.after;
    if (earlier.layers->size() != later.layers->size())
        return std::nullopt;
    // One chunk at least, so that the patch has a grid.
    std::set<Cell> chunks{Cell{}};
    for (int layer = kCollisionLayer; layer < std::ssize(*later.layers); ++layer) {
        if (cellsOf(earlier, layer).range() != cellsOf(later, layer).range())
            return std::nullopt;
        for (const CellRange& chunk : diff.chunks(layer))
            chunks.insert(chunk.first);
    }
    const int rows = static_cast<int>(chunks.size()) * kChunkSide;
    if (rows > limits::kCellsPerSide || 2 * rows * kChunkSide > later.map.cols() * later.map.rows())
        return std::nullopt;

    Level patch = later;
    replaceGrids(patch, [&](int layer) {
        Grid stack;
        std::array<std::int32_t, kChunkSide> values{};
        for (const Cell chunk : chunks) {
            for (const Cell cell : kChunkCells) {
                values[cell.col] = cellsOf(later, layer).at(chunk + cell);
                if (cell.col == kChunkCells.last.col)
                    stack.appendRow(values);
            }
        }
        return stack;
    });
    Array listed;
    for (const Cell chunk : chunks)
        listed.insert(listed.end(), {chunk.col, chunk.row});
    patch.unknown.edit().set(kChunksKey, std::move(listed));
    return patch;
}

std::optional<Level> patched(const Level& earlier, Level patch)
{
    const std::vector<Cell> chunks = chunksOfPatch(patch);
    if (earlier.layers->size() != patch.layers->size() || std::ssize(chunks) * kChunkSide != patch.map.rows())
        return std::nullopt;
    replaceGrids(patch, [&](int layer) {
        Grid grid = cellsOf(earlier, layer);
        for (int index = 0; index < std::ssize(chunks); ++index) {
            for (const Cell cell : kChunkCells) {
                if (grid.contains(chunks[index] + cell))
                    grid.set(chunks[index] + cell, cellsOf(patch, layer).at(cell + Cell{0, index * kChunkSide}));
            }
        }
        return grid;
    });
    patch.unknown.edit().erase(kChunksKey);
    return patch;
}

} // namespace tilestep
