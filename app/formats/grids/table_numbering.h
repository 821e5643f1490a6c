#pragma once

#include <span>
#include <string_view>

namespace tilestep {

/// Spreadsheets and data frames save the numbers of their rows and columns beside the cells.
struct Numbering {
    bool ofColumns = false; ///< the first row is the numbers of the columns
    bool ofRows = false;    ///< the first column is the numbers of the rows
    // A count that may as well be cells, which is worth a warning.
    bool firstRowCounts = false;
    bool firstColumnCounts = false;
};

/// `rows` are the lines that have ids, of which there is at least one. `title` is the line above them, if any.
[[nodiscard]] Numbering findNumbering(std::span<const std::string_view> rows, std::string_view title, char separator);

/// Whether a line is a corner that is no number, and then the numbers of the columns.
[[nodiscard]] bool isColumnNumbers(std::string_view line, char separator);

} // namespace tilestep
