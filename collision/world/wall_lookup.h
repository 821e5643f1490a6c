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

    using RowBits = TileMap::RowBits;
    static constexpr unsigned kBlockSide = TileMap::kBlockSide;

    /// The bits of the row of a cell within the map, in the square block of cells that holds it. The block's rows lie
    /// one after another. Columns past the map's last are solid.
    [[nodiscard]] const RowBits* rowAt(Cell cell) const
    {
        return &(*(*m_map.m_blocks)[m_map.blockIndex(cell)])[static_cast<unsigned>(cell.row) % kBlockSide];
    }

    /// Calls `visit(cell, isSpecial)` for the cells that are solid or special. `cells` is within the map.
    template <typename Visit>
    void forEachFilled(const CellRange& cells, Visit visit) const
    {
        constexpr int kLastInBlock = kBlockSide - 1;
        for (int col = cells.first.col; col <= cells.last.col; col = (col | kLastInBlock) + 1) {
            const std::uint64_t columns =
                (std::uint64_t{2} << std::min(cells.last.col - (col & ~kLastInBlock), kLastInBlock))
                - (std::uint64_t{1} << (col & kLastInBlock));
            for (int row = cells.first.row; row <= cells.last.row; ++row) {
                const RowBits& bits = *rowAt({col, row});
                for (std::uint64_t left = (bits.solid | bits.special) & columns; left != 0; left &= left - 1) {
                    const int place = std::countr_zero(left);
                    visit(Cell{(col & ~kLastInBlock) + place, row}, (bits.special >> place & 1U) != 0);
                }
            }
        }
    }

    using Form = TileMap::Form;

    /// Of a special cell within the map.
    [[nodiscard]] Form formAt(Cell cell) const
    {
        const TileId id = m_map.m_grid.at(cell);
        if (static_cast<std::size_t>(id) < m_map.m_forms->size()) [[likely]]
            return (*m_map.m_forms)[id];
        return Form::of(*m_map.tile(id), m_map.m_tileSize);
    }

    /// Starts fetching the cells at a pixel from memory, for a question that is soon to come. Out of line, GCC takes
    /// it for a function with no effect, and drops the call.
    TILESTEP_ALWAYS_INLINE void prefetch([[maybe_unused]] Vec2 pixel) const
    {
#ifdef __GNUC__
        if (m_map.holds(pixel)) {
            const Cell cell = m_map.cellAt(pixel);
            __builtin_prefetch(&(*(*m_map.m_blocks)[m_map.blockIndex(cell)])[cell.row % kBlockSide]);
        }
#endif
    }

private:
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
