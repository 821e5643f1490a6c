#pragma once

#include <tilestep/geometry/result.h>

#include <string_view>

// Turns a file's bytes into text for the JSON parser, keeping every line and column where it was.

namespace tilestep {

/// The text as UTF-8 without a byte-order mark. UTF-16 and UTF-32 are told by their mark or their zero bytes.
[[nodiscard]] Result<std::string> toUtf8(std::string bytes);

/// The offset just past the JSON string or comment that begins at `at`, or else past that one character.
[[nodiscard]] std::size_t endOfStringOrComment(std::string_view text, std::size_t at);

/// Overwrites with a space each comma that ends a list or an object, which nlohmann/json refuses before 3.12. Returns
/// whether it came past a comment.
bool blankTrailingCommas(std::string& text);

/// "line 3, column 7", both counted from 1, for a byte offset.
[[nodiscard]] std::string placeInText(std::string_view text, std::size_t offset);

/// The first few characters that are not blank, in whichever Unicode encoding.
[[nodiscard]] std::string firstLetters(std::string_view bytes);

} // namespace tilestep
