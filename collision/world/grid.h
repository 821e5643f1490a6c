#pragma once

#include <tilestep/world/cell.h>
#include <tilestep/world/shared.h>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace tilestep {

/// Rows of 32-bit values, which may differ in length.
///
/// Values live in copy-on-write chunks of 64 by 64. A chunk of zeros takes no memory, and one whose values all lie
/// in 0..255 takes a byte a cell. So a copy is free, and an edit costs the chunks that it touches.
class Grid {
public:
    static constexpr unsigned kChunkSide = 64;

    Grid() = default;

    /// A rectangle of zeros.
    Grid(int cols, int rows);

    /// The length of the longest row.
    [[nodiscard]] int cols() const { return m_cols; }
    [[nodiscard]] int rows() const { return static_cast<int>(m_rowLengths->size()); }
    [[nodiscard]] int rowLength(int row) const { return (*m_rowLengths)[row]; }
    [[nodiscard]] CellRange range() const { return {{0, 0}, {cols() - 1, rows() - 1}}; }

    /// False past the end of a short row.
    [[nodiscard]] bool contains(Cell cell) const
    {
        return cell.row >= 0 && cell.row < rows() && cell.col >= 0 && cell.col < rowLength(cell.row);
    }

    /// The value of a cell, or `outside` if the grid does not contain it.
    [[nodiscard]] std::int32_t at(Cell cell, std::int32_t outside = 0) const
    {
        if (!contains(cell))
            return outside;
        const Chunk* chunk = chunkOf(cell);
        return chunk ? chunk->at(indexInChunk(cell)) : 0;
    }

    /// Sets a cell within range(). A short row is first lengthened with `outside`.
    void set(Cell cell, std::int32_t value, std::int32_t outside = 0);

    void appendRow(std::span<const std::int32_t> values);

    /// Replaces the contents of `values` with one row.
    void readRow(int row, std::vector<std::int32_t>& values) const;

    /// Calls `visit(cell, values)` for the cells from `first` to `lastCol` that the row has, a chunk's worth at a time
    /// and without copying them. `values` begins at `cell`, and is a span of bytes or of 32-bit values.
    template <typename Visit>
    void visitRow(Cell first, int lastCol, Visit visit) const
    {
        static constexpr std::array<std::uint8_t, kChunkSide> kZeros{};
        for (const int end = std::min(lastCol + 1, rowLength(first.row)); first.col < end;) {
            const std::size_t count = std::min<std::size_t>(kChunkSide - first.col % kChunkSide, end - first.col);
            const Chunk* chunk = chunkOf(first);
            if (chunk && !chunk->wide.empty())
                visit(first, std::span(&chunk->wide[indexInChunk(first)], count));
            else
                visit(first, std::span(chunk ? &chunk->narrow[indexInChunk(first)] : kZeros.data(), count));
            first.col += static_cast<int>(count);
        }
    }

    /// The chunks, row by row, in which `other` may hold something else. Between copies of one grid these are the
    /// chunks that were edited, and finding them reads no cell. If the rows differ in length, they are all chunks.
    [[nodiscard]] std::vector<CellRange> chunksNotSharedWith(const Grid& other) const;

    /// The number of cells that are not zero.
    [[nodiscard]] std::int64_t filledCount() const;

    /// Every value that occurs, in ascending order. `cells` must lie within range().
    [[nodiscard]] std::vector<std::int32_t> distinctValues(const CellRange& cells) const;
    [[nodiscard]] std::vector<std::int32_t> distinctValues() const { return distinctValues(range()); }

    friend bool operator==(const Grid& a, const Grid& b);

private:
    struct Chunk {
        std::vector<std::uint8_t> narrow = std::vector<std::uint8_t>(std::size_t{kChunkSide} * kChunkSide);
        std::vector<std::int32_t> wide; ///< replaces `narrow` once a value does not fit a byte

        [[nodiscard]] std::int32_t at(unsigned index) const { return wide.empty() ? narrow[index] : wide[index]; }
        void write(unsigned index, std::span<const std::int32_t> values);
    };
    using Band = std::vector<std::optional<Shared<Chunk>>>;

    [[nodiscard]] static unsigned indexInChunk(Cell cell)
    {
        return cell.row % kChunkSide * kChunkSide + cell.col % kChunkSide;
    }
    [[nodiscard]] const Chunk* chunkOf(Cell cell) const
    {
        const Band& band = *(*m_bands)[cell.row / kChunkSide];
        const unsigned index = cell.col / kChunkSide;
        return index < band.size() && band[index] ? &**band[index] : nullptr;
    }

    /// Writes values that all lie in one row of one chunk.
    void write(Cell first, std::span<const std::int32_t> values);

    int m_cols = 0;
    Shared<std::vector<int>> m_rowLengths;
    Shared<std::vector<Shared<Band>>> m_bands;
};

} // namespace tilestep
