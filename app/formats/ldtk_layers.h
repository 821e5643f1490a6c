#pragma once

#include "formats/ldtk_definitions.h"

namespace tilestep {

/// Reads one LDtk level, with its layers in place, into a draft. Its cells are those of the finest IntGrid layer.
void readLdtkLevel(const Field& level, LdtkDefinitions& definitions, Draft& draft);

} // namespace tilestep
