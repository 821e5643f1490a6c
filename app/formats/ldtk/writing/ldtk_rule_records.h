#pragma once

#include "formats/ldtk/ldtk_rules.h"

#include <tilestep/world/level.h>

#include <functional>

// Our rules, and the tiles that they paint, as objects of LDtk's JSON.

namespace tilestep {

/// How the ids that a rule names are spelled in one IntGrid layer. Each answers nothing if the layer has no way.
struct LdtkRuleValues {
    std::function<std::optional<int>(TileId)> valueOf;
    std::function<std::optional<int>(const std::set<TileId>&)> patternValueOf;
};

/// One of `rules`, with its seed as its uid. Its error says what LDtk's rules cannot hold.
[[nodiscard]] Result<Object> ldtkRuleRecord(const TileRule& rule, const TileRules& rules, const TileMap& map,
                                            const LdtkRuleSheet& sheet, const LdtkRuleValues& values);

/// With no rules.
[[nodiscard]] Object ldtkRuleGroupRecord(const TileRuleGroup& group, int uid);

/// The `autoLayerTiles` that rules paint for `cells`, in drawing order. The level's cells are the layer's, and
/// `tileset` is the definition of the rules' sheet.
[[nodiscard]] Array ldtkAutoTiles(const Level& level, const TileRules& rules, const Object& tileset,
                                  const CellRange& cells);

} // namespace tilestep
