#pragma once

#include "formats/tiling/rule_matcher.h"
#include "overlay_painter.h"

// Both look only at the cells in view, and show nothing from so far off that those are too many.

namespace tilestep {

/// Marks the cells where one of a layer's rules applies.
void paintRuleMatches(OverlayPainter& overlay, const Level& level, int layer, RulePlace place);

/// Crosses the cells that a layer's rules do not cover.
void paintUncoveredCells(OverlayPainter& overlay, const Level& level, int layer);

} // namespace tilestep
