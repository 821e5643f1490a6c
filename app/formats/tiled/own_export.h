#pragma once

#include "formats/import/imported_map.h"

#include <QString>

namespace tilestep {

/// If an imported map is a Tiled map that Tilestep wrote, takes its collision layer, its entities and its boundaries
/// out of it and returns them exactly as they were. Whatever was added in Tiled stays in the imported map. `path` is
/// the map's. It refuses bad input by throwing a ParseError.
[[nodiscard]] std::optional<Level> takeOwnExport(ImportedMap& imported, const QString& path, const Rules& rules);

} // namespace tilestep
