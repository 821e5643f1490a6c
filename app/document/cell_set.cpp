#include "cell_set.h"

#include <utility>

namespace tilestep {

CellSet::CellSet(const CellRange& map, const CellRange& range, const std::function<bool(Cell)>& wanted) : CellSet(map)
{
    for (const Cell cell : range.clippedTo(map)) {
        if (!wanted || wanted(cell))
            insert(cell);
    }
}

void CellSet::insert(Cell cell)
{
    if (!m_members.contains(cell))
        return;
    m_members.set(cell, 1);
    m_bounds = empty() ? CellRange{cell, cell}
                       : CellRange{CellRange::spanning(m_bounds.first, cell).first,
                                   CellRange::spanning(m_bounds.last, cell).last};
}

CellSet CellSet::united(const CellSet& other) const
{
    CellSet result = other;
    forEach([&](Cell cell) { result.insert(cell); });
    return result;
}

CellSet CellSet::without(const CellSet& other) const
{
    return {m_members.range(), m_bounds, [&](Cell cell) { return contains(cell) && !other.contains(cell); }};
}

CellSet CellSet::moved(Cell offset) const
{
    return {m_members.range(), {m_bounds.first + offset, m_bounds.last + offset}, [&](Cell cell) {
                return contains(cell - offset);
            }};
}

std::vector<Cell> cellsOnLine(Cell from, Cell to)
{
    const Cell span = to - from;
    const int steps = std::max({std::abs(span.col), std::abs(span.row), 1});
    std::vector<Cell> cells;
    for (int step = 0; step <= (from == to ? 0 : steps); ++step) {
        const double share = static_cast<double>(step) / steps;
        cells.push_back(from + Cell{floorToInt(span.col * share + 0.5), floorToInt(span.row * share + 0.5)});
    }
    return cells;
}

bool isInEllipse(const CellRange& range, Cell cell)
{
    const double x = (2.0 * (cell.col - range.first.col) + 1) / range.cols() - 1;
    const double y = (2.0 * (cell.row - range.first.row) + 1) / range.rows() - 1;
    return x * x + y * y <= 1;
}

CellSet connectedCells(const CellRange& map, Cell start, const std::function<bool(Cell)>& belongs)
{
    CellSet found(map);
    const auto isNew = [&](Cell cell) { return map.contains(cell) && !found.contains(cell) && belongs(cell); };

    // Each seed grows into a run along its row, and leaves one seed for each run that it touches above and below.
    std::vector<Cell> seeds{start};
    while (!seeds.empty()) {
        Cell cell = seeds.back();
        seeds.pop_back();
        while (isNew(cell) && isNew(cell - Cell{1, 0}))
            --cell.col;
        for (std::array inRun{false, false}; isNew(cell); ++cell.col) {
            found.insert(cell);
            for (const int side : {0, 1}) {
                const Cell neighbour = cell + Cell{0, 2 * side - 1};
                if (const bool wasInRun = std::exchange(inRun[side], isNew(neighbour)); inRun[side] && !wasInRun)
                    seeds.push_back(neighbour);
            }
        }
    }
    return found;
}

} // namespace tilestep
