#pragma once

#include "field.h"

#include <tilestep/world/tile_rules.h>

namespace tilestep {

inline constexpr const char* kTileRulesKey = "tile_rules";
inline constexpr const char* kRuleOverflowKey = "rule_overflow";

[[nodiscard]] TileRules readTileRules(const Field& field);
[[nodiscard]] Value writeTileRules(const TileRules& rules);

/// The word for a test in a pattern: "?", "3", "solid" or a set's name, after "!" if it is negated.
[[nodiscard]] std::string wordOf(const CellTest& test);

/// Whether a pattern can name a set so: letters, digits and underscores, with no digit first, and not "solid".
[[nodiscard]] bool isIdSetName(std::string_view name);

} // namespace tilestep
