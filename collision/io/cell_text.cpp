#include "cell_text.h"

#include <charconv>

namespace tilestep {
namespace {

bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

const char* afterSpace(const char* letter)
{
    while (*letter == ' ' || *letter == '\n' || *letter == '\r' || *letter == '\t')
        ++letter;
    return letter;
}

} // namespace

std::size_t readPlainCells(const char*& next, bool isUnsigned, std::span<std::int32_t> cells)
{
    constexpr int kMostDigits = 10;
    const std::int64_t lowest = isUnsigned ? 0 : INT32_MIN;
    const char* number = afterSpace(next);
    std::size_t count = 0;
    for (; count < cells.size(); ++count) {
        if (isDigit(number[0]) && number[1] == ',' && number[2] == ' ' && isDigit(number[3])) [[likely]] {
            cells[count] = number[0] - '0';
            number += 3;
            continue;
        }

        const char* const digits = number + (*number == '-' ? 1 : 0);
        const char* end = digits;
        std::int64_t value = 0;
        for (; isDigit(*end) && end - digits < kMostDigits; ++end)
            value = 10 * value + (*end - '0');
        value = digits == number ? value : -value;
        const bool leadingZero = end - digits > 1 && *digits == '0';
        if (end == digits || *end != ',' || leadingZero || value < lowest || value > lowest + UINT32_MAX)
            break;
        // Were the list to end or break after the comma, the parser would take it for an empty one.
        const char* const following = afterSpace(end + 1);
        if (!isDigit(*following) && *following != '-')
            break;
        cells[count] = static_cast<std::int32_t>(value);
        number = following;
    }
    next = number;
    return count;
}

std::string textOfRow(const Grid& grid, int row, RowStyle style)
{
    constexpr std::size_t kWidestCell = std::string_view("-2147483648, ").size();
    const int gap = style.spaced ? 2 : 1;
    std::vector<std::int32_t> cells;
    grid.readRow(row, cells);
    std::string text(cells.size() * kWidestCell, '\0');
    char* end = text.data();
    for (const std::int32_t cell : cells) {
        const std::int64_t number = style.isUnsigned ? std::int64_t{static_cast<std::uint32_t>(cell)} : cell;
        if (number >= 0 && number <= 9)
            *end++ = static_cast<char>('0' + number);
        else
            end = std::to_chars(end, end + kWidestCell, number).ptr;
        std::copy_n(", ", 2, end);
        end += gap;
    }
    text.resize(cells.empty() ? 0 : end - gap - text.data());
    return text;
}

} // namespace tilestep
