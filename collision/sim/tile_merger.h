#pragma once

#include <tilestep/world/tile_map.h>

namespace tilestep {

/// Gives the ids of several maps one meaning each, so that their cells can stand in one grid.
class TileMerger {
public:
    /// The ids of `first` keep their meanings.
    explicit TileMerger(const TileMap& first) : m_solidIds(first.solidIds()), m_tiles(first.tiles()) {}

    /// The id that stands for one of `map`, which must outlive this.
    [[nodiscard]] TileId idFor(const TileMap& map, TileId id);
    [[nodiscard]] TileId idFor(const Tile* tile, bool isSolid, TileId preferred);

    [[nodiscard]] bool hasAddedIds() const { return m_added > 0; }
    [[nodiscard]] TileMap mapOf(Grid grid, const TileMap& sizedAs) const
    {
        return {std::move(grid), sizedAs.tileWidth(), sizedAs.tileHeight(), m_solidIds, m_tiles};
    }

private:
    std::set<TileId> m_solidIds;
    std::map<TileId, Tile> m_tiles;
    int m_added = 0;
    std::map<std::pair<const TileMap*, TileId>, TileId> m_known; ///< looked up, never walked
};

} // namespace tilestep
