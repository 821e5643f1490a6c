#pragma once

#include <tilestep/world/level.h>

#include <QStringList>

#include <functional>

namespace tilestep {

/// The images that a level names, once each.
[[nodiscard]] QStringList imagesOf(Level level);

/// Those of them that are not there.
[[nodiscard]] QStringList missingImages(const Level& level);

/// A sentence for each of missingImages().
[[nodiscard]] std::vector<std::string> missingImageWarnings(const Level& level);

/// Calls `change` on the path of each image that a level names.
void changeImagePaths(Level& level, const std::function<QString(const QString&)>& change);

} // namespace tilestep
