#pragma once

#include <tilestep/geometry/result.h>

#include <string_view>

// Turns a file's bytes into strict JSON text, keeping every line and column where it was.

namespace tilestep {

/// The text as UTF-8 without a byte-order mark. UTF-16 and UTF-32 are told by their mark or their zero bytes.
[[nodiscard]] Result<std::string> toUtf8(std::string bytes);

/// Overwrites comments and trailing commas with spaces. Returns whether there was a comment.
bool blankCommentsAndTrailingCommas(std::string& text);

/// "line 3, column 7", both counted from 1, for a byte offset.
[[nodiscard]] std::string placeInText(std::string_view text, std::size_t offset);

} // namespace tilestep
