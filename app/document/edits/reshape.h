#pragma once

#include <tilestep/sim/rules.h>
#include <tilestep/world/level.h>

// Changes to a level's size. Every layer changes alike, and entities, waypoints, shapes and boundaries move along.

namespace tilestep {

/// Makes the level exactly `range`, which may reach beyond the old map. This is both resize and crop.
void reframe(Level& level, const CellRange& range);

/// The range for reframe() that gives `size` while the point at `anchor` stays put; 0, 0.5 and 1 on each axis are the
/// start, the middle and the end.
[[nodiscard]] CellRange anchoredRange(const TileMap& map, Cell size, Vec2 anchor);

/// Changes the size of the cells, and scales entities, their speeds, shapes and boundaries to match.
void rescale(Level& level, int tileWidth, int tileHeight, const Rules& rules);

/// Inserts `count` empty columns (X) or rows (Y) before `index`. Past the size limit, it inserts what fits.
void insertLines(Level& level, Axis axis, int index, int count);

/// Deletes `count` columns or rows from `index` on, but never all of them.
void deleteLines(Level& level, Axis axis, int index, int count);

} // namespace tilestep
