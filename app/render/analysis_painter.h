#pragma once

#include "overlay_painter.h"
#include "playback/level_analysis.h"

namespace tilestep {

/// Paints over the map where a hunt has been and what it caught, or all that the hero can reach and what it cannot.
void paintAnalysis(OverlayPainter& overlay, const Level& level, const LevelAnalysis& analysis);

} // namespace tilestep
