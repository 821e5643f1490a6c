#include "patch.h"

#include <algorithm>
#include <optional>
#include <set>

namespace tilestep {

template <typename Test>
double Patch::shareThat(Test test) const
{
    if (m_count == 0)
        return 0;
    int passed = 0;
    std::size_t index = 0;
    for (const Cell cell : m_window)
        passed += m_cells[index++] && test(cell) ? 1 : 0;
    return static_cast<double>(passed) / m_count;
}

void Patch::add(Cell cell)
{
    if (!m_window.contains(cell) || has(cell))
        return;
    m_cells.resize(indexOf(m_window.last) + 1);
    m_cells[indexOf(cell)] = 1;
    ++m_count;
}

void Patch::add(const Patch& other)
{
    m_cells.resize(std::max(m_cells.size(), other.m_cells.size()));
    for (std::size_t index = 0; index < other.m_cells.size(); ++index) {
        m_count += other.m_cells[index] > m_cells[index] ? 1 : 0;
        m_cells[index] |= other.m_cells[index];
    }
}

Patch Patch::surface() const
{
    Patch top(m_window);
    for (const Cell cell : m_count > 0 ? m_window : CellRange{}) {
        if (cell.row > m_window.first.row && has(cell) && !has(cell - Cell{0, 1}))
            top.add(cell);
    }
    return top;
}

double Patch::shareOfWindow() const
{
    return m_count == 0 ? 0 : 1.0 * m_count / m_window.cols() / m_window.rows();
}

double Patch::shareIn(const Patch& other, Cell shift) const
{
    return other.m_count == 0 ? 0 : shareThat([&](Cell cell) { return other.has(cell + shift); });
}

double Patch::shareOneCellThick() const
{
    return shareThat([&](Cell cell) { return !has(cell - Cell{0, 1}) && !has(cell + Cell{0, 1}); });
}

bool Patch::isBottomHeavy() const
{
    const int third = (m_window.rows() + 2) / 3;
    std::set<int> columns;
    const double low = shareThat([&](Cell cell) {
        const bool isLow = cell.row > m_window.last.row - third;
        if (isLow)
            columns.insert(cell.col);
        return isLow;
    });
    const double high = shareThat([&](Cell cell) { return cell.row < m_window.first.row + third; });
    return low > 3 * high && 2 * std::ssize(columns) > m_window.cols();
}

bool Patch::isFrame() const
{
    std::optional<CellRange> around;
    for (const Cell cell : m_count > 0 ? m_window : CellRange{}) {
        if (!has(cell))
            continue;
        const CellRange old = around.value_or(CellRange{cell, cell});
        around = {{std::min(old.first.col, cell.col), old.first.row}, {std::max(old.last.col, cell.col), cell.row}};
    }
    constexpr int kLeastSide = 5;
    if (!around || std::min(around->cols(), around->rows()) < kLeastSide)
        return false;
    const double area = around->cols() * around->rows();
    const double onEdge = m_count * shareThat([&](Cell cell) { return !around->grown(-1).contains(cell); });
    return 2 * area > m_window.cols() * m_window.rows() && m_count < 0.7 * area
           && onEdge > 0.8 * 2 * (around->cols() + around->rows() - 2);
}

bool Patch::isLayered() const
{
    const auto faces = [&](Cell step) {
        const auto isOpen = [&](Cell cell) { return m_window.contains(cell) && !has(cell); };
        return shareThat([&](Cell cell) { return isOpen(cell + step); })
               + shareThat([&](Cell cell) { return isOpen(cell - step); });
    };
    return faces({0, 1}) > 2 * faces({1, 0});
}

int Patch::dropFrom(Cell cell) const
{
    for (Cell at = {cell.col, std::max(cell.row, m_window.first.row)}; at.row <= m_window.last.row; ++at.row) {
        const auto hasBeside = [&](int cols) { return has(at + Cell{cols, 0}); };
        if (has(at) && (hasBeside(-1) ? hasBeside(-2) || hasBeside(1) : hasBeside(1) && hasBeside(2)))
            return at.row - cell.row;
    }
    return -1;
}

} // namespace tilestep
