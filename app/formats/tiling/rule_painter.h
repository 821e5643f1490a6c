#pragma once

#include <tilestep/world/level.h>

namespace tilestep {

/// Paints all that the rules of `layer` may paint differently once the map's cells in `changed` have changed. The
/// layers after it and before `end` take the overflow.
void paintByRules(Level& level, int layer, int end, const std::vector<CellRange>& changed);

} // namespace tilestep
