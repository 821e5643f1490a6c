#pragma once

#include <optional>
#include <span>
#include <string_view>

// The lines of a table of ids: where their fields are, and which of those are ids.

namespace tilestep {

/// Hands out a line's fields, without the spaces and quotes around them. With a space as the separator, any run of
/// spaces and tabs is one separator.
class TableFields {
public:
    TableFields(std::string_view line, char separator);

    [[nodiscard]] std::optional<std::string_view> next();

    /// The line after the fields so far.
    [[nodiscard]] std::string_view rest() const { return m_rest; }

private:
    std::string_view m_rest;
    char m_separator;
    bool m_finished = false;
};

/// A field's value, with either a point or a comma as its decimal mark.
[[nodiscard]] std::optional<double> numberInField(std::string_view field);

/// The separator that a line such as `sep=;` names.
[[nodiscard]] std::optional<char> declaredSeparator(std::string_view line);

/// Whether a line is a comment after `# ` or `//`, or the fence around text that was pasted from Markdown.
[[nodiscard]] bool isCommentLine(std::string_view line);

/// What a line holds when it is split in one way.
struct FieldCounts {
    char separator = ',';
    int numbers = 0;
    int words = 0; ///< fields that are neither numbers nor empty
    bool startsWithNumber = false;
    bool isSplit = false; ///< the separator occurs in it

    /// A row with a slip of the finger in it is still a row, so that the slip is reported and not skipped as a title.
    [[nodiscard]] bool isRow() const { return numbers > words || (startsWithNumber && separator != ' '); }
};

/// The counts for `separator`, or without one for the separator that makes most sense of the line.
[[nodiscard]] FieldCounts countFields(std::string_view line, std::optional<char> separator);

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
