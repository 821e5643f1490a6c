#pragma once

#include "document/cell_set.h"
#include "overlay_painter.h"
#include "playback/level_analysis.h"

namespace tilestep {

/// Paints over the map where a hunt has been and what it caught, or all that the hero can reach and what it cannot.
void paintAnalysis(OverlayPainter& overlay, const LevelAnalysis& analysis);

/// Tints the selected cells and draws their edges, or from afar their bounds.
void paintSelection(OverlayPainter& overlay, const TileMap& map, const CellSet& cells);

void paintShapeOutline(OverlayPainter& overlay, const CollisionShape& shape, const OverlayPainter::Pen& pen);

/// A square on each point of one of `shapes`, and a dot in the middle of each side.
void paintShapeHandles(OverlayPainter& overlay, std::span<const CollisionShape> shapes, int shape);

} // namespace tilestep
