#pragma once

#include "formats/import/import.h"

#include <tilestep/io/level_json.h>

#include <map>

namespace tilestep {

/// A level from a file that holds only cells, and so does not say which are solid.
struct BareGrid : LoadedLevel {
    std::string guess; ///< a sentence that says what was taken as solid
};

/// Applies the options, and settles what collides and who plays. `format` names the kind of file to the user.
[[nodiscard]] Result<OpenedLevel> levelFromGrid(Result<BareGrid> loaded, std::string format,
                                                const ReadOptions& options);

/// The id most likely to be open space in a grid that has no empty cell: the commonest away from the border, where
/// the walls are. A tie goes to the lowest id.
[[nodiscard]] inline TileId likeliestFloor(const Grid& grid)
{
    const CellRange inner = grid.range().grown(-1);
    std::map<TileId, std::int64_t> counts;
    for (const Cell cell : inner.empty() ? grid.range() : inner) {
        if (grid.contains(cell))
            ++counts[grid.at(cell)];
    }
    const auto commonest = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return commonest == counts.end() ? 0 : commonest->first;
}

} // namespace tilestep
