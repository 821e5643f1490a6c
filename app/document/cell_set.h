#pragma once

#include <tilestep/world/grid.h>

#include <functional>

namespace tilestep {

/// Some cells of a map. Copies are free.
class CellSet {
public:
    CellSet() = default;

    /// An empty set that can hold the cells of `map`, a range that starts at 0, 0.
    explicit CellSet(const CellRange& map) : m_members(map.cols(), map.rows()) {}

    /// The cells of `range` that lie in `map` and that `wanted` accepts.
    CellSet(const CellRange& map, const CellRange& range, const std::function<bool(Cell)>& wanted = {});

    [[nodiscard]] bool empty() const { return m_bounds.empty(); }
    [[nodiscard]] bool contains(Cell cell) const { return m_members.at(cell) != 0; }

    /// 1 for each cell in the set, and 0 for the rest of the map.
    [[nodiscard]] const Grid& members() const { return m_members; }

    /// The smallest range that holds the cells.
    [[nodiscard]] const CellRange& bounds() const { return m_bounds; }

    /// Does nothing outside the map.
    void insert(Cell cell);

    [[nodiscard]] CellSet united(const CellSet& other) const;
    [[nodiscard]] CellSet without(const CellSet& other) const;
    [[nodiscard]] CellSet moved(Cell offset) const;

    template <typename Visit>
    void forEach(Visit visit) const
    {
        for (const Cell cell : m_bounds) {
            if (contains(cell))
                visit(cell);
        }
    }

private:
    Grid m_members;
    CellRange m_bounds;
};

/// The cells of a line with no gaps, both ends included.
[[nodiscard]] std::vector<Cell> cellsOnLine(Cell from, Cell to);

/// Whether a cell belongs to the ellipse that fills `range`.
[[nodiscard]] bool isInEllipse(const CellRange& range, Cell cell);

/// The cells of `map` that can be reached from `start` through the sides of cells that `belongs` accepts.
[[nodiscard]] CellSet connectedCells(const CellRange& map, Cell start, const std::function<bool(Cell)>& belongs);

} // namespace tilestep
