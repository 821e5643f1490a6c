#pragma once

#include "tiled_document.h"

namespace tilestep {

/// Reads where an object without a tile lies and what it covers: its box, its outlines and whether it is a line. The
/// points of a polygon or a line, and the words of a text, become properties.
[[nodiscard]] ImportedObject readTiledOutline(Members& members, Vec2 offset);

/// `point` turned clockwise about `pivot`. Quarter turns are exact.
[[nodiscard]] Vec2 rotatedAbout(Vec2 pivot, Vec2 point, double degrees);

} // namespace tilestep
