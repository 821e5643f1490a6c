#pragma once

#include "formats/strings.h"
#include "input_files.h"

#include <tilestep/world/level.h>

namespace tilestep {

enum class ExportFormat : std::uint8_t { Full, Plain, Tmx, Tmj, Csv, Shapes };

/// The format that a file's extension stands for, in any letter case. `.json` is a full level.
[[nodiscard]] std::optional<ExportFormat> exportFormatOf(const QString& path);

/// Writes a level, and returns sentences that say what the format loses of it. A failure leaves every file as it was.
/// None of `inputs` is replaced, nor any file that the level names.
[[nodiscard]] Result<std::vector<std::string>> exportLevel(const QString& path, const Level& level, ExportFormat format,
                                                           InputFiles inputs = {});

} // namespace tilestep
