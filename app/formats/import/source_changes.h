#pragma once

#include <tilestep/sim/rules.h>
#include <tilestep/world/level.h>

#include <set>
#include <string>
#include <vector>

// What was done to a level since it was read from another program's file, for a writer that changes only that.

namespace tilestep {

/// One layer, entity or collision shape, then and now.
template <typename Thing>
struct SourceChange {
    const Thing* before = nullptr; ///< null if it was made in Tilestep
    const Thing* after = nullptr;  ///< null if it was deleted
    std::string sourceId;          ///< empty if the file has no such thing, as for a hero that the import made up
    bool isCopy = false;           ///< it was copied from `before`, which has an entry of its own

    [[nodiscard]] bool isNew() const { return !before || isCopy; }
};

/// Both levels are measured in the file's pixels and have the size of the edited one, so a thing that only moved along
/// with a resize is equal in both.
struct SourceChanges {
    Level before;
    Level after;
    bool isResized = false;
    Cell shift; ///< where the source level's first cell is now

    // Each list has everything, changed or not: what `after` has in its order, and then what was deleted.
    std::vector<SourceChange<ArtLayer>> layers;
    std::vector<SourceChange<Entity>> entities;
    std::vector<SourceChange<CollisionShape>> shapes;

    /// A phrase for each kind of change that only Tilestep's own files hold, such as a controller's settings.
    std::set<std::string> lost;
};

/// `tileSize` is that of the file's cells.
[[nodiscard]] SourceChanges changesSince(const Level& source, const Level& level, Cell tileSize, const Rules& rules);

/// The cells of `after` that hold something else in `before`, row by row.
[[nodiscard]] std::vector<Cell> changedCells(const Grid& before, const Grid& after);

/// Whether an id of one map stops, carries and hurts a body as an id of another does.
[[nodiscard]] bool collidesAlike(const TileMap& a, TileId idInA, const TileMap& b, TileId idInB);

} // namespace tilestep
