#pragma once

#include "document/cell_set.h"
#include "render/marker.h"

namespace tilestep {

/// Tints the selected cells and draws their edges, or from afar their bounds.
void paintSelection(Marker& marker, const TileMap& map, const CellSet& cells);

} // namespace tilestep
