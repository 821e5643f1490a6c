#pragma once

#include "ldtk_definitions.h"

namespace tilestep {

/// Reads one LDtk level, with its layers in place, into an imported map. Its cells are those of the finest IntGrid
/// layer.
void readLdtkLevel(const Field& level, LdtkDefinitions& definitions, ImportedMap& imported);

} // namespace tilestep
