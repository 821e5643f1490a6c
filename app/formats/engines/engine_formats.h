#pragma once

#include "formats/format.h"

namespace tilestep {

/// Adds the maps for Phaser, pygame, LÖVE and Excalibur. An engine has a format for each syntax, its usual one first.
[[nodiscard]] Formats withEngineFormats(Formats formats);

/// The names that `convert --for` takes.
[[nodiscard]] QStringList enginesOf(const Formats& formats);

[[nodiscard]] QStringList extensionsForEngine(const Formats& formats, const QString& engine);

/// The format that is written for `engine` under the name `path`, or why there is none.
[[nodiscard]] Result<const Format*> formatForEngine(const Formats& formats, const QString& engine, const QString& path);

/// As formatForPath(), but with an error that says which names would do.
[[nodiscard]] Result<const Format*> writtenFormatFor(const Formats& formats, const QString& path);

/// Such as ".json, .tmx or .csv": the endings that choose a format by themselves.
[[nodiscard]] QString writtenEndings(const Formats& formats);

} // namespace tilestep
