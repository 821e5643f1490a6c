#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// The cells of a large map are nearly all of its file, so they have a reader and a writer of their own.

namespace tilestep {

/// Reads whole numbers from text that ends in a zero byte, moving `next` past each number and its comma. It stops when
/// `cells` is full, or before any number that is out of range, not in JSON's plainest form, or not followed by a comma
/// and the start of another. Returns how many it read.
std::size_t readPlainCells(const char*& next, bool isUnsigned, std::span<std::int32_t> cells);

/// The cells, with a comma and a space between them. The text lies in `buffer`.
[[nodiscard]] std::string_view textOfCells(std::span<const std::int32_t> cells, bool isUnsigned, std::string& buffer);

} // namespace tilestep
