#pragma once

#include <tilestep/geometry/result.h>

#include <QImage>
#include <QStringList>

// An image's path is that of a file which Qt reads, of an Aseprite file or of a PICO-8 cartridge. After a `#` it may
// name a picture within the file: "hero.aseprite#2" is a frame, and "game.ogmo#1f3a09c4" is embedded in a project.

namespace tilestep {

inline constexpr std::int64_t kMostImagePixels = std::int64_t{8192} * 8192;

/// The error has only a cause, which reads on from "it cannot be drawn: ".
[[nodiscard]] Result<QImage> readImage(const QString& path);

/// The size of an image, from its header alone where it has one. Empty if it is missing, no image, or not a regular
/// file.
[[nodiscard]] QSize imageSize(const QString& path);

/// Fails if an image of this size is too large to be read.
[[nodiscard]] Result<> checkImageSize(QSize size);

/// The file that holds an image.
[[nodiscard]] QString fileOfImage(const QString& path);

/// The path of the picture that a JSON file holds as the text `dataUri`.
[[nodiscard]] QString embeddedImagePath(const QString& file, std::string_view dataUri);

/// The size of the picture in a text that begins "data:image/". Empty if there is none.
[[nodiscard]] QSize embeddedImageSize(std::string_view dataUri);

/// Whether games and other editors can load an image by its path, or need it as a PNG.
[[nodiscard]] bool isPlainImage(const QString& path);

[[nodiscard]] bool isAsepritePath(const QString& path);

/// Of the image files that can be read, in lower case, with no dot.
[[nodiscard]] QStringList imageExtensions();

} // namespace tilestep
