#pragma once

#include "field.h"

#include <tilestep/world/level.h>

// The keys for parallax, groups of layers and animated sprites. They have no effect on play, so a file of any version
// may have them. Before there were any, a file could use their names for keys of its own: a value that cannot be ours
// stays the user's.

namespace tilestep {

/// Each takes what it reads out of the owner's `unknown`.
void takeLooks(ArtLayer& layer);
void takeLooks(Sprite& sprite);

void writeLooks(Object& object, const ArtLayer& layer);
void writeLooks(Object& object, const Sprite& sprite);

/// Why each value that was left to the user cannot be ours.
[[nodiscard]] std::vector<std::string> warningsOfLooks(const Level& level);

} // namespace tilestep
