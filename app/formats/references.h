#pragma once

#include <tilestep/io/field.h>

#include <QSize>
#include <QString>

namespace tilestep {

/// The absolute path of a file that the file at `from` names. A path written on Windows is forgiven its backslashes
/// and its letter case. If nothing fits, the path is returned as it was meant.
[[nodiscard]] QString referencedPath(const QString& from, std::string_view reference);

/// Runs `read`, which reads the file that `referrer` names, and adds that file's name to what it refuses.
void withinFile(const Field& referrer, const QString& path, const std::function<void()>& read);

/// The size of an image, from its header alone. Empty if it is missing, no image, or not a regular file.
[[nodiscard]] QSize imageSize(const QString& path);

} // namespace tilestep
