#include "wall_lookup.h"

namespace tilestep {

WallLookup::RowBits WallLookup::bitsInMany(const TileMap& map, const CellRange& cells)
{
    constexpr int kLastInBlock = kBlockSide - 1;
    RowBits found;
    for (int row = cells.first.row; row <= cells.last.row; ++row) {
        for (int col = cells.first.col; col <= cells.last.col; col = (col | kLastInBlock) + 1) {
            const RowBits bits = bitsInFew(map, {{col, row}, {std::min(col | kLastInBlock, cells.last.col), row}});
            found = {found.solid | bits.solid, found.special | bits.special};
        }
    }
    return found;
}

} // namespace tilestep
