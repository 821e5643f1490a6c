#pragma once

#include "tuning.h"

// The part of a side file that is about art layers: their flags, and tile rules that the source has no place for.

namespace tilestep {

[[nodiscard]] Array layerTuningOf(const LevelVersions& versions, const LevelKeys& keys);

void applyLayerTuning(Level& level, Members& tuning, const LevelKeys& keys, std::vector<std::string>& warnings);

} // namespace tilestep
