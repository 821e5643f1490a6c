#pragma once

#include <tilestep/geometry/result.h>

#include <QImage>

#include <string_view>

namespace tilestep {

/// One frame of an Aseprite file, counted from 0, with its visible layers put together.
[[nodiscard]] Result<QImage> decodeAseprite(std::string_view bytes, int frame = 0);

} // namespace tilestep
