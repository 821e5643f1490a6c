#pragma once

#include <tilestep/world/grid.h>

#include <map>

namespace tilestep {

/// The ids that occur in a grid, kept up to date by reading only the chunks that edits touch.
class UsedIds {
public:
    void follow(const Grid& grid);

    /// For each id that occurs, in how many chunks.
    [[nodiscard]] const std::map<TileId, int>& chunkCounts() const { return m_chunkCounts; }

private:
    Grid m_grid;
    std::map<Cell, std::vector<TileId>> m_ofChunk; ///< by the chunk's first cell
    std::map<TileId, int> m_chunkCounts;
};

} // namespace tilestep
