#include "openings.h"

namespace tilestep {
namespace {

bool isPassableCell(const TileMap& map, Cell cell)
{
    return map.range().contains(cell) && (!map.isSolid(cell) || map.isSpecial(cell));
}

/// Each is a run of cells along one side.
std::vector<CellRange> openingsOfMap(const TileMap& map)
{
    constexpr int kMostCells = 1'000'000;
    std::vector<CellRange> openings;
    if (map.cols() * map.rows() > kMostCells)
        return openings;
    const Cell last = map.range().last;
    for (const CellRange side : {CellRange{{}, {0, last.row}}, CellRange{{last.col, 0}, last},
                                 CellRange{{}, {last.col, 0}}, CellRange{{0, last.row}, last}}) {
        bool wasOpen = false;
        for (const Cell cell : side) {
            const bool isOpen = isPassableCell(map, cell);
            if (isOpen)
                (wasOpen ? openings.back() : openings.emplace_back(CellRange{cell, cell})).last = cell;
            wasOpen = isOpen;
        }
    }
    return openings;
}

/// Marks with 1 each cell that a body of `size` cells covers, wherever it gets from the top-left corners in `next`.
Grid cellsSweptFrom(const TileMap& map, std::vector<Cell> next, Cell size)
{
    Grid tried(map.cols(), map.rows());
    Grid swept = tried;
    while (!next.empty()) {
        const Cell corner = next.back();
        next.pop_back();
        if (tried.at(corner, 1) != 0)
            continue;
        tried.set(corner, 1);
        const CellRange body{corner, corner + size - Cell{1, 1}};
        bool fits = true;
        for (const Cell cell : body)
            fits = fits && isPassableCell(map, cell);
        if (!fits)
            continue;
        for (const Cell cell : body)
            swept.set(cell, 1);
        for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}})
            next.push_back(corner + step);
    }
    return swept;
}

bool isOpeningSwept(const CellRange& opening, const Grid& swept)
{
    bool isSwept = false;
    for (const Cell cell : opening)
        isSwept = isSwept || swept.at(cell) != 0;
    return isSwept;
}

} // namespace

int countOpeningsFrom(const TileMap& map, const Box& body)
{
    const std::vector<CellRange> openings = openingsOfMap(map);
    if (openings.empty())
        return 0;
    const Cell size{ceilToInt(body.w / map.tileWidth()), ceilToInt(body.h / map.tileHeight())};
    const CellRange under = map.cellsUnder(body);
    const Grid swept = cellsSweptFrom(map, {under.first, under.last - size + Cell{1, 1}}, size);
    return static_cast<int>(
        std::ranges::count_if(openings, [&](const CellRange& opening) { return isOpeningSwept(opening, swept); }));
}

std::optional<OpenPart> findOpenPart(const TileMap& map)
{
    constexpr int kMostParts = 16;
    std::vector<CellRange> openings = openingsOfMap(map);
    std::optional<OpenPart> best;
    std::size_t most = 0;
    for (int part = 0; part < kMostParts && openings.size() > most; ++part) {
        const CellRange first = openings.front();
        const Grid swept = cellsSweptFrom(map, {first.first}, {1, 1});
        const std::size_t count =
            std::erase_if(openings, [&](const CellRange& opening) { return isOpeningSwept(opening, swept); });
        if (count > most)
            best = {swept, {(first.first.col + first.last.col) / 2, (first.first.row + first.last.row) / 2}};
        most = std::max(most, count);
    }
    return best;
}

} // namespace tilestep
