#include "tile_merger.h"

namespace tilestep {

TileId TileMerger::idFor(const TileMap& map, TileId id)
{
    const auto [known, isNew] = m_known.try_emplace({&map, id}, id);
    if (isNew && id != kOutside)
        known->second = idFor(map.tile(id), map.solidIds().contains(id), id);
    return known->second;
}

TileId TileMerger::idFor(const Tile* tile, bool isSolid, TileId preferred)
{
    // Far from the ids that a map may hold without describing them.
    constexpr TileId kFirstAdded = 2'000'000'000;
    const auto fits = [&](TileId id) {
        const auto found = m_tiles.find(id);
        return m_solidIds.contains(id) == isSolid && (found == m_tiles.end() ? !tile : tile && *tile == found->second);
    };
    if (fits(preferred))
        return preferred;
    TileId id = kFirstAdded;
    while (id < kFirstAdded + m_added && !fits(id))
        ++id;
    m_added = std::max(m_added, id - kFirstAdded + 1);
    if (isSolid)
        m_solidIds.insert(id);
    if (tile)
        m_tiles.try_emplace(id, *tile);
    return id;
}

} // namespace tilestep
