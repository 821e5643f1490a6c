#pragma once

#include "tuning.h"

// A source keeps its own classes and definitions. What the user changes in them, and each type that the user adds, is
// tuning: by name, the keys that differ from the source's, with null for a key or a type that has gone.

namespace tilestep {

/// Empty if the types are as the source has them.
[[nodiscard]] Object typeTuningOf(const LevelVersions& versions, const LevelKeys& keys);

void applyTypeTuning(Level& level, const Field& tuning, const LevelKeys& keys);

/// Gives a level other types, which its instances follow. A type that goes has only been renamed, if one that comes
/// has the same `class` among its properties.
void followTypes(Level& level, const EntityTypes& types, const Rules& rules);

/// Gives a level the types that its source had, and its instances the properties that the source should be told of. A
/// new instance of a type that the source does not know has that type's name as its class.
void restoreTypes(Level& level, const Level& original, const Rules& rules);

/// Carries what was added to the types, and the types that were added, into a level that has been imported again.
void guessTypeTuning(Level& fresh, const Level& old, const Rules& rules);

} // namespace tilestep
