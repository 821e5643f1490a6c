#pragma once

#include <tilestep/world/level.h>

namespace tilestep {

/// Keeps the art over its cells when those are about to grow by `factor`.
void scaleArt(Level& level, Vec2 factor);

/// Gives an imported level square cells of another size, with all that is measured in pixels scaled to match.
void resizeImportedCells(Level& level, int tileSize);

} // namespace tilestep
