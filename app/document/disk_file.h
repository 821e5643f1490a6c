#pragma once

#include <QString>

// Telling whether a file is the same one, and still holds the same.

namespace tilestep {

/// The one spelling of a path, with links followed. The file need not exist.
[[nodiscard]] QString resolvedPath(const QString& path);

/// A short text that differs for different bytes.
[[nodiscard]] QString digestOf(std::string_view bytes);

/// The digest of what a file holds. Empty if it cannot be read.
[[nodiscard]] QString digestOfFile(const QString& path);

} // namespace tilestep
