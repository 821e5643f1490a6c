#pragma once

#include <tilestep/world/level.h>

#include <functional>

// Keeps the layers that have rules painted by them. A cell holds one tile, so those on top of it go on the overflow
// layers that follow, and what fits no cell or finds no layer becomes a decal on the last of them.

namespace tilestep {

/// The layer whose rules paint this one: itself, or the one whose overflow it takes. Absent if it is painted by hand.
[[nodiscard]] std::optional<int> ruleLayerOf(const Level& level, int layer);

/// The index after a layer's last overflow layer.
[[nodiscard]] int endOfOverflow(const Level& level, int layer);

/// Paints a layer that has rules anew, and gives it as many overflow layers as they may need.
void retileLayer(Level& level, int layer);

/// The same for every layer that has rules.
void retileLevel(Level& level);

/// Repaints what the changes since `before` affect: the cells near those that changed, or a whole layer if its rules,
/// their sheets or the map's size did.
void followTileRules(const Level& before, Level& after);

/// Changes each rule of each layer. Layers whose rules stay the same still share them with their copies.
void changeTileRules(Level& level, const std::function<void(TileRule&)>& change);

/// `rules` with every id that it names replaced.
[[nodiscard]] TileRules withRenumberedIds(TileRules rules, const std::function<TileId(TileId)>& renumber);

} // namespace tilestep
