#pragma once

#include <tilestep/io/level_json.h>

namespace tilestep {

/// Whether text is rows of numbers with separators between them, as opposed to a character for each cell.
[[nodiscard]] bool looksDelimited(const std::string& bytes);

/// Reads rows of ids separated by commas, semicolons, tabs, bars or spaces, as spreadsheets and people save them.
/// A file that holds -1 counts from 0, so each of its ids goes up by one. A warning says what was taken as solid.
[[nodiscard]] Result<LoadedLevel> readDelimited(const std::string& bytes);

} // namespace tilestep
