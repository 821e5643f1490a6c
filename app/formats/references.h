#pragma once

#include "image_file.h"

#include <tilestep/io/field.h>
#include <tilestep/io/files.h>
#include <tilestep/world/level.h>

#include <QString>
#include <QStringList>

#include <functional>

namespace tilestep {

/// The one spelling of a path, with links followed. The file need not exist.
[[nodiscard]] QString resolvedPath(const QString& path);

/// An absolute path with no `..` in it, which leads where `path` does even if that climbs out of a linked folder.
[[nodiscard]] QString absolutePath(const QString& path);

/// Whether two paths lead to one file that exists.
[[nodiscard]] bool leadToSameFile(const QString& a, const QString& b);

/// The path by which the file at `from` names `target`, so that any program which follows it gets there.
[[nodiscard]] QString referenceTo(const QString& target, const QString& from);

/// The absolute path of a file that the file at `from` names. A path written on Windows is forgiven its backslashes
/// and its letter case. If nothing fits, the path is returned as it was meant.
[[nodiscard]] QString referencedPath(const QString& from, std::string_view reference);

/// Runs `read`, which reads the file that `referrer` names, and adds that file's name to what it refuses.
void withinFile(const Field& referrer, const QString& path, const std::function<void()>& read);

/// Whether a path leads into the program's resources, and not to the disk.
[[nodiscard]] bool isResource(const QString& path);

/// As readFile(), which also reads the program's resources.
[[nodiscard]] Result<std::string> readBytes(const QString& path, const OpeningCheck& check = {});

/// The images that a level names, once each.
[[nodiscard]] QStringList imagesOf(Level level);

/// Those of them that are not there.
[[nodiscard]] QStringList missingImages(const Level& level);

/// A sentence for each image that is there but cannot be drawn, with the cause. It decodes them all.
[[nodiscard]] std::vector<std::string> unreadableImageWarnings(const Level& level);

/// A sentence for each of missingImages(), and then unreadableImageWarnings().
[[nodiscard]] std::vector<std::string> missingImageWarnings(const Level& level);

/// Calls `change` on the path of each image that a level names.
void changeImagePaths(Level& level, const std::function<QString(const QString&)>& change);

} // namespace tilestep
