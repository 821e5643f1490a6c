#pragma once

#include "render/picture_export.h"

#include <tilestep/world/project.h>

namespace tilestep {

/// Writes all of a project's rooms as one PNG or SVG, at the zoom of the options' view or less if it would be too
/// large, and returns its size. Each layer is drawn below the one before, and last come the rooms that have no place.
/// With a legend, the rooms are named.
[[nodiscard]] Result<QSize> exportWorld(const QString& path, const InputFiles& inputs, const Project& project,
                                        const PictureOptions& options, ImageStore& images, const Rules& rules);

} // namespace tilestep
