#pragma once

#include <tilestep/world/level.h>

namespace tilestep {

/// The level's collision as merged rectangles and outlines, in JSON. See docs/exporting.md.
[[nodiscard]] Result<std::string> levelToShapesJson(const Level& level);

/// What levelToShapesJson() leaves out of this level, one phrase for each kind of thing.
[[nodiscard]] std::vector<std::string> lostInShapesJson(const Level& level);

} // namespace tilestep
