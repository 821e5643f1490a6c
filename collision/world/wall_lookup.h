#pragma once

#include <tilestep/world/tile_map.h>

#include <bit>

namespace tilestep {

/// Asks a map about several cells at once, straight from its bits. It does not own the map.
class WallLookup {
public:
    /// What some cells hold. Walls are cells that are solid and not special.
    enum class Contents : std::uint8_t { Nothing, Walls, Anything };

    explicit WallLookup(const TileMap& map) : m_map(map) {}

    /// Whether any id is special, in use or not.
    [[nodiscard]] bool hasSpecialTiles() const { return m_map.m_hasSpecialTiles; }

    /// The column or row at a coordinate within the map.
    [[nodiscard]] int lineAt(Axis axis, double coordinate) const { return m_map.lineAt(axis, coordinate); }

    /// `cells` is within the map, and not empty.
    [[nodiscard]] Contents contentsOf(const CellRange& cells) const
    {
        const unsigned apart = (cells.first.col ^ cells.last.col) | (cells.first.row ^ cells.last.row);
        RowBits bits;
        if (apart < kBlockSide && cells.rows() <= 3) [[likely]]
            bits = bitsInFew(m_map, cells);
        else
            bits = bitsInMany(m_map, CellRange(cells)); // a copy, so that `cells` itself can stay in registers
        if ((bits.solid | bits.special) == 0)
            return Contents::Nothing;
        return bits.special == 0 ? Contents::Walls : Contents::Anything;
    }

    /// Of the cells from the one at `low` to the one at `high`. Beyond the map there may be anything.
    [[nodiscard]] Contents contentsBetween(Vec2 low, Vec2 high) const
    {
        if (low.x < 0 || low.y < 0 || high.x >= m_map.m_size.x || high.y >= m_map.m_size.y) [[unlikely]]
            return Contents::Anything;
        return contentsOf(
            {{lineAt(Axis::X, low.x), lineAt(Axis::Y, low.y)}, {lineAt(Axis::X, high.x), lineAt(Axis::Y, high.y)}});
    }

    /// Whether a point is within the map.
    [[nodiscard]] bool holds(Vec2 pixel) const { return m_map.holds(pixel); }

    struct Found {
        Contents contents = Contents::Nothing;
        int col = 0;
    };

    /// The first cell of a row that holds something, from the column `from`, which is within the map, to `to`. Beyond
    /// the map there may be anything.
    [[nodiscard]] Found firstInRow(int row, int from, int to) const
    {
        if (static_cast<unsigned>(row) >= static_cast<unsigned>(m_map.m_rows)) [[unlikely]]
            return {Contents::Anything, from};
        constexpr int kLastInBlock = kBlockSide - 1;
        while (true) {
            const int end = std::clamp(to, from & ~kLastInBlock, from | kLastInBlock);
            const RowBits& bits = (*(*m_map.m_blocks)[m_map.blockIndex({from, row})])[row & kLastInBlock];
            const std::uint64_t columns = (std::uint64_t{2} << (std::max(from, end) & kLastInBlock))
                                          - (std::uint64_t{1} << (std::min(from, end) & kLastInBlock));
            if (const std::uint64_t filled = (bits.solid | bits.special) & columns; filled != 0) {
                const int place =
                    std::array{std::countr_zero(filled), kLastInBlock - std::countl_zero(filled)}[to < from];
                const int col = (from & ~kLastInBlock) + place;
                return {(bits.special >> place & 1U) == 0 && col < m_map.m_cols ? Contents::Walls : Contents::Anything,
                        col};
            }
            if (end == to) [[likely]]
                return {};
            from = to < from ? end - 1 : end + 1;
            if (from < 0 || from >= m_map.m_cols)
                return {Contents::Anything, from};
        }
    }

    /// Starts fetching the cells at a pixel from memory, for a question that is soon to come. Out of line, GCC takes
    /// it for a function with no effect, and drops the call.
    [[gnu::always_inline]] void prefetch([[maybe_unused]] Vec2 pixel) const
    {
#ifdef __GNUC__
        if (m_map.holds(pixel)) {
            const Cell cell = m_map.cellAt(pixel);
            __builtin_prefetch(&(*(*m_map.m_blocks)[m_map.blockIndex(cell)])[cell.row % kBlockSide]);
        }
#endif
    }

private:
    using RowBits = TileMap::RowBits;
    static constexpr unsigned kBlockSide = TileMap::kBlockSide;

    /// The bits that are set in up to three rows of one block, which is what a moving box mostly asks about.
    [[nodiscard]] static RowBits bitsInFew(const TileMap& map, const CellRange& cells)
    {
        const TileMap::Block& block = *(*map.m_blocks)[map.blockIndex(cells.first)];
        const RowBits& top = block[cells.first.row % kBlockSide];
        const RowBits& middle = block[(cells.first.row % kBlockSide + cells.last.row % kBlockSide) / 2];
        const RowBits& bottom = block[cells.last.row % kBlockSide];
        const std::uint64_t columns =
            (std::uint64_t{2} << cells.last.col % kBlockSide) - (std::uint64_t{1} << cells.first.col % kBlockSide);
        return {(top.solid | middle.solid | bottom.solid) & columns,
                (top.special | middle.special | bottom.special) & columns};
    }

    [[nodiscard]] static RowBits bitsInMany(const TileMap& map, const CellRange& cells);

    const TileMap& m_map;
};

} // namespace tilestep
