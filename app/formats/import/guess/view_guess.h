#pragma once

#include "contender.h"

namespace tilestep {

/// Whether a map is seen from the side. `walls` is all that is taken to stop the player, and `floor` is what the player
/// is taken to walk over, if anything.
[[nodiscard]] ViewGuess guessView(const ImportedMap& imported, const QString& path, const Sketch& sketch,
                                  const std::vector<Contender>& contenders, const Patch& walls, const Contender* floor);

} // namespace tilestep
