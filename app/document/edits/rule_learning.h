#pragma once

#include "document/cell_set.h"

#include <tilestep/world/level.h>

// Makes rules out of tiles that were painted by hand.

namespace tilestep {

/// Learns, for each visible layer that has tiles among `cells`, which tile goes with which ids around it. A layer that
/// has no other tiles takes the rules itself, and otherwise a new layer under it does. If no cell has an id, those
/// that have tiles get `fallbackId`. Returns the lowest layer with the new rules, or a sentence that says why not.
[[nodiscard]] Result<int> learnTileRules(Level& level, const CellSet& cells, TileId fallbackId);

/// Makes a layer's rules paint `tile`, a packed ArtCell or 0, on `cell` and on all cells with such neighbours. As a
/// `variant`, it joins the tiles that the cell's rule chooses among.
void teachTileRule(Level& level, int layer, Cell cell, std::int32_t tile, bool variant);

/// The map's cells within `range` that have an id and that no rule of the layer covers, other than by a guess.
[[nodiscard]] std::vector<Cell> uncoveredCells(const Level& level, int layer, const CellRange& range);

} // namespace tilestep
