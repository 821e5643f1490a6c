#pragma once

#include "formats/import/imported_map.h"

#include <QString>

namespace tilestep {

/// Reads an orthogonal Tiled map, in XML or JSON, with the tilesets and templates that it names. An infinite map is cut
/// to the cells that are filled.
[[nodiscard]] Result<ImportedMap> readTiledMap(std::string bytes, const QString& path);

} // namespace tilestep
