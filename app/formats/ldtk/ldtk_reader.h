#pragma once

#include "formats/import/imported_map.h"

#include <QString>

namespace tilestep {

/// Reads the level named `level` of an LDtk project, or its first if that is empty. The file may also be one level
/// that was saved apart, whose project is then looked for beside its folder.
[[nodiscard]] Result<ImportedMap> readLdtk(std::string bytes, const QString& path, std::string_view level);

} // namespace tilestep
