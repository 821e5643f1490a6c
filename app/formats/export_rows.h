#pragma once

#include <tilestep/world/grid.h>

#include <array>
#include <charconv>
#include <string>

namespace tilestep {

/// One row of a grid as numbers with commas between them, each read as an `Integer`.
template <typename Integer>
[[nodiscard]] std::string commaRow(const Grid& grid, int row)
{
    std::vector<std::int32_t> cells;
    grid.readRow(row, cells);
    std::string text;
    std::array<char, 16> digits{};
    for (const std::int32_t cell : cells) {
        if (!text.empty())
            text += ',';
        text.append(digits.data(),
                    std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<Integer>(cell)).ptr);
    }
    return text;
}

} // namespace tilestep
