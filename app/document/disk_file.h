#pragma once

#include <QString>

// Telling whether a file still holds the same.

namespace tilestep {

/// A short text that differs for different bytes.
[[nodiscard]] QString digestOf(std::string_view bytes);

/// The digest of what a file holds. Empty if it cannot be read.
[[nodiscard]] QString digestOfFile(const QString& path);

} // namespace tilestep
