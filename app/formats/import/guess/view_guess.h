#pragma once

#include "contender.h"

namespace tilestep {

/// What is known of a map once its layers have their roles.
struct ViewFacts {
    Patch walls;                      ///< all that is taken to stop the player
    const Contender* floor = nullptr; ///< what the player is taken to walk over, if anything
    bool isDressed = false;           ///< decorations stand on the walls
    bool startsInVoid = false;        ///< nothing is drawn where the player starts
};

[[nodiscard]] ViewGuess guessView(const ImportedMap& imported, const QString& path, const Sketch& sketch,
                                  const std::vector<Contender>& contenders, const ViewFacts& facts);

} // namespace tilestep
