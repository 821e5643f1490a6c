#pragma once

#include "formats/import/imported_map.h"

#include <tilestep/io/field.h>

namespace tilestep {

/// Gives a tileset a terrain for each colour of its terrain sets, in any of the three forms that Tiled has had. A set
/// that gives none is named in a warning.
void readTiledTerrains(Members& members, Tileset& tileset, ImportedMap& imported);

} // namespace tilestep
