#pragma once

#include "document/cell_set.h"
#include "overlay_painter.h"

namespace tilestep {

/// Tints the selected cells and draws their edges, or from afar their bounds.
void paintSelection(OverlayPainter& overlay, const TileMap& map, const CellSet& cells);

} // namespace tilestep
