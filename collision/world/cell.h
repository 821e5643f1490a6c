#pragma once

#include <tilestep/geometry/compact.h>
#include <tilestep/geometry/vec2.h>

#include <compare>

namespace tilestep {

using TileId = std::int32_t;

/// The id of every cell outside the map or past the end of a short row. It is solid.
inline constexpr TileId kOutside = -1;

struct Cell {
    int col = 0;
    int row = 0;

    constexpr int& operator[](Axis axis) { return axis == Axis::X ? col : row; }
    constexpr int operator[](Axis axis) const { return axis == Axis::X ? col : row; }

    friend constexpr Cell operator+(Cell a, Cell b) { return {a.col + b.col, a.row + b.row}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.col - b.col, a.row - b.row}; }
    friend constexpr auto operator<=>(Cell, Cell) = default;
};

/// A rectangle of cells, both corners included. It iterates row by row.
struct CellRange {
    Cell first;
    Cell last{-1, -1};

    /// The range with these two corners, in any order.
    [[nodiscard]] static constexpr CellRange spanning(Cell a, Cell b)
    {
        return {{std::min(a.col, b.col), std::min(a.row, b.row)}, {std::max(a.col, b.col), std::max(a.row, b.row)}};
    }

    [[nodiscard]] constexpr int cols() const { return last.col - first.col + 1; }
    [[nodiscard]] constexpr int rows() const { return last.row - first.row + 1; }
    [[nodiscard]] constexpr bool empty() const { return last.col < first.col || last.row < first.row; }
    [[nodiscard]] constexpr bool contains(Cell cell) const
    {
        return cell.col >= first.col && cell.col <= last.col && cell.row >= first.row && cell.row <= last.row;
    }
    [[nodiscard]] TILESTEP_ALWAYS_INLINE constexpr CellRange clippedTo(const CellRange& other) const
    {
        return {{std::max(first.col, other.first.col), std::max(first.row, other.first.row)},
                {std::min(last.col, other.last.col), std::min(last.row, other.last.row)}};
    }
    [[nodiscard]] constexpr CellRange grown(int margin) const
    {
        return {first - Cell{margin, margin}, last + Cell{margin, margin}};
    }

    struct Iterator {
        Cell cell;
        int firstCol = 0;
        int lastCol = 0;

        constexpr Cell operator*() const { return cell; }
        constexpr Iterator& operator++()
        {
            cell = cell.col < lastCol ? Cell{cell.col + 1, cell.row} : Cell{firstCol, cell.row + 1};
            return *this;
        }
        constexpr bool operator==(const Iterator& other) const { return cell == other.cell; }
    };

    [[nodiscard]] constexpr Iterator begin() const { return {first, first.col, last.col}; }
    [[nodiscard]] constexpr Iterator end() const { return empty() ? begin() : Iterator{{first.col, last.row + 1}}; }

    friend constexpr bool operator==(const CellRange&, const CellRange&) = default;
};

} // namespace tilestep
