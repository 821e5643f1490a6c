#pragma once

#include <tilestep/world/project.h>

namespace tilestep {

/// What has changed between two versions of a level, which must outlive it. Versions share what they have in common, so
/// each answer costs what was changed, however large the level.
struct LevelDiff {
    const Level& before;
    const Level& after;
    /// The entities that differ, ascending. Absent if any was added or removed.
    std::optional<std::vector<int>> entities = after.entities.differences(before.entities);

    [[nodiscard]] bool changesEntities() const { return !entities || !entities->empty(); }

    /// Whether every entity has the name and the place in the list that it had.
    [[nodiscard]] bool keepsEntityNames() const;

    /// Whether anything but the art has changed.
    [[nodiscard]] bool affectsPlay() const
    {
        return changesEntities() || before.map != after.map || before.boundaries != after.boundaries;
    }

    /// Whether the map and its art look the same outside the chunks() and the areaOfShapes().
    [[nodiscard]] bool looksAlikeButForCells() const;

    /// A box around those of the map's own shapes that differ, as they were and as they are. Absent if none does.
    [[nodiscard]] std::optional<Box> areaOfShapes() const;

    /// The parts of an art layer, or of kCollisionLayer, in which cells may differ. Both versions must have the layer.
    [[nodiscard]] std::vector<CellRange> chunks(int layer) const;
};

/// Whether two versions of a project differ in anything but art, files and tests.
[[nodiscard]] bool affectsPlay(const Project& before, const Project& after);

} // namespace tilestep
