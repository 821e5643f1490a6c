#pragma once

#include <tilestep/resolve/move.h>

namespace tilestep {

/// Moves a box a whole cell at a time, all of X and then all of Y, by the displacement rounded to cells.
///
/// Each step tests a copy of the box at its destination, and is refused with that side's contact if the copy covers
/// an obstacle or a solid cell. Slopes and masks count as full cells. A collision shape refuses
/// a step that would pass over any of it. Option: dropThrough.
[[nodiscard]] Resolution resolveGrid(const TileMap& map, const Move& move, Tracer tracer = {});

} // namespace tilestep
