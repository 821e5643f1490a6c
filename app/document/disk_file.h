#pragma once

#include <QStringList>

#include <filesystem>

// Telling whether a file still holds the same.

namespace tilestep {

/// A short text that differs for different bytes.
[[nodiscard]] QString digestOf(std::string_view bytes);

/// The digest of what a file holds. Empty if it cannot be read.
[[nodiscard]] QString digestOfFile(const QString& path);

/// The time and size of each of some files, which tell cheaply that one may have changed.
using FileStamps = QList<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
[[nodiscard]] FileStamps stampsOf(const QStringList& paths);

} // namespace tilestep
