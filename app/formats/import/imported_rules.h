#pragma once

#include "imported_map.h"

namespace tilestep {

struct Guess;

/// A value that a rule names and its layer lacks becomes this id plus the value, which no cell holds.
inline constexpr TileId kIdOfLostValues = 1'000'000'000;

/// Makes the rules of imported layers, which name the values of another layer, name the ids that those were given.
void linkRulesToCollision(ImportedMap& imported, const Guess& guess, const OpenedLevel& opened);

} // namespace tilestep
