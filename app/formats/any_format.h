#pragma once

#include "formats/import.h"

#include <QString>

namespace tilestep {

/// Hands bytes to the reader of their format, and applies the options. The level's paths are absolute if it was
/// imported, and as its file has them otherwise. An error names no file.
[[nodiscard]] Result<OpenedLevel> readAnyFormat(std::string bytes, const QString& path, const ReadOptions& options);

/// Fails if no level could begin with these bytes.
[[nodiscard]] Result<> opensAsLevel(const std::string& opening, const QString& path);

} // namespace tilestep
