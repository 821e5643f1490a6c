#pragma once

#include <tilestep/world/cell.h>

#include <cstdint>
#include <vector>

namespace tilestep {

/// Some of the cells in a window on a map, with the measures by which a person tells ground from scenery at a glance.
/// Each share is from 0 to 1, and is 0 for a patch with no cells.
class Patch {
public:
    explicit Patch(const CellRange& window = {}) : m_window(window) {}

    [[nodiscard]] bool has(Cell cell) const { return m_count > 0 && m_window.contains(cell) && m_cells[indexOf(cell)]; }
    [[nodiscard]] int count() const { return m_count; }

    void add(Cell cell);
    void add(const Patch& other);

    /// Its cells that have an empty one above them.
    [[nodiscard]] Patch surface() const;

    [[nodiscard]] double shareOfWindow() const;

    /// The share of its cells that `other` has too, once they are moved by `shift`.
    [[nodiscard]] double shareIn(const Patch& other, Cell shift = {}) const;

    /// The share of its cells that have none above or below them.
    [[nodiscard]] double shareOneCellThick() const;

    /// Whether it spreads across the lower part of the window, with much less in the upper part.
    [[nodiscard]] bool isBottomHeavy() const;

    /// Whether it is a frame around most of the window, with room inside.
    [[nodiscard]] bool isFrame() const;

    /// Whether it has many more floors and ceilings than walls.
    [[nodiscard]] bool isLayered() const;

    /// How many rows below `cell` it first has a floor at least three cells wide, or -1.
    [[nodiscard]] int dropFrom(Cell cell) const;

private:
    [[nodiscard]] std::size_t indexOf(Cell cell) const
    {
        return static_cast<std::size_t>(cell.row - m_window.first.row) * m_window.cols() + cell.col
               - m_window.first.col;
    }

    template <typename Test>
    [[nodiscard]] double shareThat(Test test) const;

    CellRange m_window;
    std::vector<std::uint8_t> m_cells; ///< empty until there is one
    int m_count = 0;
};

} // namespace tilestep
