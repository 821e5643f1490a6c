#pragma once

#include <tilestep/world/tile_rules.h>

// Chance that depends only on a seed and a cell, so that a part of a map can be painted again alone. Both functions
// give what LDtk's do, and saved levels depend on that: neither may ever change.

namespace tilestep {

/// From 0 up to `count`, which is left out.
[[nodiscard]] int randomAt(std::int64_t seed, Cell cell, int count);

/// Whether a cell, whose column and row are not negative, lies in one of the noise's patches.
[[nodiscard]] bool isInPatch(const RuleNoise& noise, int layerSeed, Cell cell);

} // namespace tilestep
