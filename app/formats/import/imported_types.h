#pragma once

#include "formats/output_files.h"
#include "imported_map.h"

namespace tilestep {

/// Gives a level the map's types, and one for each other type that its entities name. No entity's values change.
void takeImportedTypes(const ImportedMap& imported, Level& level);

/// The same level, in which each instance states its size, controller, picture and properties. A game that reads a
/// converted map then finds them where it always did.
[[nodiscard]] Level withImportedKeysStated(Level level);

// An export writes each entity whole, and the types apart from them under this key.
inline constexpr std::string_view kExportedTypesKey = "tilestep_types";

/// Null if the level has none.
[[nodiscard]] Value exportedTypes(const Level& level, OutputFiles& files);

/// Makes what the level has under kExportedTypesKey its types again. `path` is the export's.
void takeExportedTypes(Level& level, const QString& path, const Rules& rules);

} // namespace tilestep
