#pragma once

#include "bare_grid.h"

namespace tilestep {

/// Whether text is rows of numbers with separators between them, as opposed to a character for each cell.
[[nodiscard]] bool looksLikeTable(const std::string& bytes);

/// Reads rows of ids separated by commas, semicolons, tabs, bars or spaces, as spreadsheets and people save them.
/// A file that holds -1 counts from 0, so each of its ids goes up by one.
[[nodiscard]] Result<BareGrid> readTable(const std::string& bytes);

} // namespace tilestep
