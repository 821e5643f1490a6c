#pragma once

#include <tilestep/world/tile_map.h>

#include <set>

namespace tilestep {

/// The ids that a map uses, makes solid or describes, with the outside if a row is short.
[[nodiscard]] inline std::set<TileId> knownIds(const TileMap& map)
{
    const std::vector<TileId> used = map.grid().distinctValues();
    std::set<TileId> ids(used.begin(), used.end());
    ids.insert(map.solidIds().begin(), map.solidIds().end());
    for (const auto& [id, tile] : map.tiles())
        ids.insert(id);
    for (int row = 0; row < map.rows(); ++row) {
        if (map.grid().rowLength(row) < map.cols())
            ids.insert(kOutside);
    }
    return ids;
}

} // namespace tilestep
