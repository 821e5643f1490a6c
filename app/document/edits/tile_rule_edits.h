#pragma once

#include "formats/tiling/rule_matcher.h"

// Changes to a layer's rules. The document repaints the layer afterwards.

namespace tilestep {

/// Adds a layer with one empty group above the layer `below`, as addLayer() does.
std::optional<int> addRuleLayer(Level& level, int below, std::string name);

/// Drops a layer's rules and keeps their tiles, to be painted by hand.
void dropTileRules(Level& level, int layer);

/// One that no rule of the level has.
[[nodiscard]] int unusedRuleSeed(const Level& level);

/// Renames sheets that have no name or that of another, since rules go by the name.
void nameSheetsApart(Level& level);

// Each of these returns the place of the rule or the group that is then in hand.

/// Puts a rule after the one at `place`, or last in that group.
RulePlace insertRule(TileRules& rules, RulePlace place, TileRule rule);

/// Moves a rule or a group one place earlier (-1) or later (+1). A rule at its group's end goes into the next.
RulePlace moveRule(TileRules& rules, RulePlace place, int direction);

RulePlace removeRule(TileRules& rules, RulePlace place);

/// Keeps the middle of the pattern.
void resizePattern(TileRule& rule, int side);

/// Tiles of a sheet, by ascending index, as they lie on it.
[[nodiscard]] TileBlock blockOfTiles(const Tileset& sheet, std::span<const int> indices);

/// Such as "walls: 1 3; water: 4".
[[nodiscard]] std::string textOfIdSets(const TileRules& rules);

/// Reads such a text. It fails if a set that a pattern names would be gone.
[[nodiscard]] Result<TileRules> withIdSets(TileRules rules, const std::string& text);

} // namespace tilestep
