#include "grid.h"

#include <cassert>
#include <set>
#include <utility>

namespace tilestep {

void Grid::Chunk::write(unsigned index, std::span<const std::int32_t> values)
{
    if (wide.empty() && std::ranges::any_of(values, [](std::int32_t value) { return value < 0 || value > 0xff; })) {
        wide.assign(narrow.begin(), narrow.end());
        narrow = std::vector<std::uint8_t>();
    }
    if (wide.empty())
        std::ranges::transform(values, narrow.begin() + index,
                               [](std::int32_t value) { return static_cast<std::uint8_t>(value); });
    else
        std::ranges::copy(values, wide.begin() + index);
}

Grid::Grid(int cols, int rows)
    : m_cols(rows > 0 ? cols : 0), m_rowLengths(std::vector<int>(rows, cols)),
      m_bands(std::vector<Shared<Band>>((rows + kChunkSide - 1) / kChunkSide))
{
}

void Grid::write(Cell first, std::span<const std::int32_t> values)
{
    if (!chunkOf(first) && std::ranges::all_of(values, [](std::int32_t value) { return value == 0; }))
        return;
    Band& band = m_bands.edit()[first.row / kChunkSide].edit();
    const std::size_t index = first.col / kChunkSide;
    band.resize(std::max(band.size(), index + 1));
    if (!band[index])
        band[index].emplace();
    band[index]->edit().write(indexInChunk(first), values);
}

void Grid::set(Cell cell, std::int32_t value, std::int32_t outside)
{
    assert(range().contains(cell));
    if (at(cell, outside) == value)
        return;
    if (!contains(cell)) {
        for (int col = rowLength(cell.row); col < cell.col; ++col)
            write({col, cell.row}, {&outside, 1});
        m_rowLengths.edit()[cell.row] = cell.col + 1;
    }
    write(cell, {&value, 1});
}

void Grid::appendRow(std::span<const std::int32_t> values)
{
    const int row = rows();
    if (row % kChunkSide == 0)
        m_bands.edit().emplace_back();
    m_rowLengths.edit().push_back(static_cast<int>(values.size()));
    m_cols = std::max(m_cols, rowLength(row));
    for (std::size_t col = 0; col < values.size(); col += kChunkSide)
        write({static_cast<int>(col), row},
              values.subspan(col, std::min<std::size_t>(kChunkSide, values.size() - col)));
}

void Grid::readRow(int row, std::vector<std::int32_t>& values) const
{
    values.resize(rowLength(row));
    visitRow({0, row}, cols() - 1,
             [&](Cell first, auto piece) { std::ranges::copy(piece, values.begin() + first.col); });
}

std::vector<CellRange> Grid::chunksNotSharedWith(const Grid& other) const
{
    const bool alike = m_rowLengths == other.m_rowLengths;
    std::vector<CellRange> chunks;
    for (Cell first; first.row < rows(); first.row += kChunkSide) {
        if (alike && &*(*m_bands)[first.row / kChunkSide] == &*(*other.m_bands)[first.row / kChunkSide])
            continue;
        for (first.col = 0; first.col < cols(); first.col += kChunkSide) {
            if (!alike || chunkOf(first) != other.chunkOf(first))
                chunks.push_back(CellRange{first, first + Cell{kChunkSide - 1, kChunkSide - 1}}.clippedTo(range()));
        }
    }
    return chunks;
}

std::int64_t Grid::filledCount() const
{
    std::int64_t total = 0;
    std::vector<std::int32_t> values;
    for (int row = 0; row < rows(); ++row) {
        readRow(row, values);
        total += std::ssize(values) - std::ranges::count(values, 0);
    }
    return total;
}

std::vector<std::int32_t> Grid::distinctValues(const CellRange& cells) const
{
    std::array<bool, 256> seenBytes{};
    std::array<std::int32_t, 1024> seenLately{}; // spares most searches of `seen`
    std::set<std::int32_t> seen;
    for (int row = cells.first.row; row <= cells.last.row; ++row) {
        visitRow({cells.first.col, row}, cells.last.col, [&](Cell, auto values) {
            for (const std::int32_t value : values) {
                const auto bits = static_cast<std::uint32_t>(value);
                if (bits < seenBytes.size())
                    seenBytes[bits] = true;
                else if (std::exchange(seenLately[(bits ^ bits >> 22) % seenLately.size()], value) != value)
                    seen.insert(value);
            }
        });
    }
    for (std::int32_t value = 0; value < std::ssize(seenBytes); ++value) {
        if (seenBytes[value])
            seen.insert(value);
    }
    return {seen.begin(), seen.end()};
}

bool operator==(const Grid& a, const Grid& b)
{
    if (a.m_rowLengths != b.m_rowLengths)
        return false;
    for (Cell first; first.row < a.rows(); first.row += Grid::kChunkSide) {
        for (first.col = 0; first.col < a.cols(); first.col += Grid::kChunkSide) {
            const Grid::Chunk* ofA = a.chunkOf(first);
            const Grid::Chunk* ofB = b.chunkOf(first);
            for (unsigned index = 0; ofA != ofB && index < Grid::kChunkSide * Grid::kChunkSide; ++index) {
                if ((ofA ? ofA->at(index) : 0) != (ofB ? ofB->at(index) : 0))
                    return false;
            }
        }
    }
    return true;
}

} // namespace tilestep
