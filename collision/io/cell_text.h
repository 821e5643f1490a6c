#pragma once

#include <tilestep/world/grid.h>

#include <string>

// The cells of a large map are nearly all of its file, so they have a reader and a writer of their own.

namespace tilestep {

/// Reads whole numbers from text that ends in a zero byte, moving `next` past each number and its comma. It stops when
/// `cells` is full, or before any number that is out of range, not in JSON's plainest form, or not followed by a comma
/// and the start of another. Returns how many it read.
std::size_t readPlainCells(const char*& next, bool isUnsigned, std::span<std::int32_t> cells);

struct RowStyle {
    bool isUnsigned = false;
    bool spaced = false; ///< a space follows each comma
};

/// One row of a grid as numbers with commas between them.
[[nodiscard]] std::string textOfRow(const Grid& grid, int row, RowStyle style = {});

} // namespace tilestep
