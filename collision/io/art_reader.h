#pragma once

#include "field.h"

#include <tilestep/world/level.h>

namespace tilestep {

/// Reads what has no effect on play: the tilesets, the layers, the background and the origin. The map comes first.
void readArt(Level& level, Members& members, int version);

/// Whether someone has written tile rules into a file of version 1, where they do nothing.
[[nodiscard]] bool hasIdleTileRules(const Level& level);

} // namespace tilestep
