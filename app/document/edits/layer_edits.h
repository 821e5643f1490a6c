#pragma once

#include <tilestep/sim/rules.h>
#include <tilestep/world/level.h>

namespace tilestep {

/// An empty map with one solid id and a hero.
[[nodiscard]] Level blankLevel(Cell size = {30, 18}, int tileSize = 16, const std::string& controller = "platformer",
                               const Rules& rules = Rules::builtIn());

/// Adds an empty art layer above the layer `below`, and returns its index. Absent at the limit of layers.
std::optional<int> addLayer(Level& level, int below, std::string name, bool collides);

/// Moves an art layer one place up (+1) or down (-1), where crossing the collision layer is a place too. Returns its
/// new index.
int moveLayer(Level& level, int layer, int direction);

/// Art layers that lie next to each other.
struct LayerRun {
    int first = 0;
    int last = 0;

    [[nodiscard]] bool holds(int layer) const { return layer >= first && layer <= last; }
};

/// As moveLayer(), where entering or leaving a group is a place too. `group` is that which they are all in and which
/// stays as it is, or empty for a single layer. Returns the new index of the last.
int moveAmongGroups(Level& level, LayerRun run, const std::string& group, int direction);

/// The path of a group that is `group` or lies within it, once that has another name. With none, it is dissolved.
[[nodiscard]] std::string renamedGroup(const std::string& path, const std::string& group, const std::string& name);

/// Rules that yield to it go on doing so.
void renameLayer(Level& level, int layer, const std::string& name);

/// A layer that has rules takes its overflow layers along.
void removeLayer(Level& level, int layer);

/// Adds a tileset with numbers after those in use, and returns its index.
int addTileset(Level& level, Tileset tileset);

/// Replaces a tileset with one that is cut differently. Tiles keep their column and row on the sheet, and all cells
/// are renumbered to match.
void recutTileset(Level& level, int index, Tileset recut);

/// Removes a tileset and erases the cells that show it.
void removeTileset(Level& level, int index);

} // namespace tilestep
