#include "used_ids.h"

#include <utility>

namespace tilestep {

void UsedIds::follow(const Grid& grid)
{
    if (grid.range() != m_grid.range())
        *this = {};
    for (const CellRange& chunk : grid.chunksNotSharedWith(m_grid)) {
        std::vector<TileId>& ids = m_ofChunk[chunk.first];
        for (const TileId id : std::exchange(ids, grid.distinctValues(chunk))) {
            if (--m_chunkCounts[id] == 0)
                m_chunkCounts.erase(id);
        }
        for (const TileId id : ids)
            ++m_chunkCounts[id];
    }
    m_grid = grid;
}

} // namespace tilestep
