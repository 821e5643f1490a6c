#pragma once

#include "imported_map.h"

#include <QString>

namespace tilestep {

/// Decides what collides and who plays. `path` is that of the imported map's file.
[[nodiscard]] Result<OpenedLevel> levelFromImport(Result<ImportedMap> imported, const QString& path,
                                                  const ReadOptions& options);

} // namespace tilestep
