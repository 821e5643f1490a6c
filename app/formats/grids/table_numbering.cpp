
#include "table_fields.h"

#include <algorithm>
#include <vector>

namespace tilestep {
namespace {

using TableRows = std::span<const std::string_view>;
using FieldNumbers = std::vector<std::optional<double>>;

constexpr int kShortestCount = 4; ///< a shorter one is as likely to be cells

/// Whether numbers count up by one, from 0 or from 1.
bool countsUp(const FieldNumbers& numbers)
{
    return numbers.size() > 1 && (numbers.front() == 0 || numbers.front() == 1)
           && std::ranges::adjacent_find(numbers, [](auto a, auto b) { return b != *a + 1; }) == numbers.end();
}

/// The fields of a line up to the last that is filled, each as a number if it is one.
FieldNumbers numbersOfLine(std::string_view line, char separator)
{
    FieldNumbers numbers;
    TableFields fields(line, separator);
    while (const auto field = fields.next())
        numbers.push_back(numberInField(*field));
    while (!numbers.empty() && !numbers.back())
        numbers.pop_back();
    return numbers;
}

FieldNumbers firstColumnOf(TableRows rows, char separator)
{
    FieldNumbers numbers;
    for (const std::string_view row : rows)
        numbers.push_back(numberInField(*TableFields(row, separator).next()));
    return numbers;
}

/// Whether `count` is a long count that ends well above every id of `rows`, leaving out their first `skipped` fields.
bool countsPastIds(const FieldNumbers& count, TableRows rows, std::ptrdiff_t skipped, char separator)
{
    const auto staysBelow = [&](std::string_view row) {
        const FieldNumbers ids = numbersOfLine(row, separator);
        return std::all_of(ids.begin() + std::min(skipped, std::ssize(ids)), ids.end(),
                           [&](auto id) { return id < *count.back() - 1; });
    };
    return std::ssize(count) >= kShortestCount && countsUp(count) && std::ranges::all_of(rows, staysBelow);
}

} // namespace

Numbering findNumbering(TableRows rows, std::string_view title, char separator)
{
    // An empty corner between two counts settles both.
    const TableRows below = rows.subspan(1);
    if (isColumnNumbers(rows.front(), separator) && countsUp(firstColumnOf(below, separator)))
        return {.ofColumns = true, .ofRows = true};

    const FieldNumbers top = numbersOfLine(rows.front(), separator);
    const auto idsInTop = std::ssize(top) - std::ranges::count(top, std::optional<double>());
    const bool ofColumns = !below.empty() && countsPastIds(top, below, 0, separator);

    // Under a title that leaves its corner free, any count will do.
    const FieldNumbers left = firstColumnOf(rows, separator);
    const bool titleHasCorner =
        !title.empty() && (TableFields(title, separator).next()->empty() || isColumnNumbers(title, separator));
    return {.ofColumns = ofColumns,
            .ofRows = idsInTop > 1 && (titleHasCorner ? countsUp(left) : countsPastIds(left, rows, 1, separator)),
            .firstRowCounts = idsInTop >= kShortestCount && countsUp(top),
            .firstColumnCounts =
                std::ssize(rows) >= kShortestCount && countsUp(ofColumns ? firstColumnOf(below, separator) : left)};
}

bool isColumnNumbers(std::string_view line, char separator)
{
    const FieldNumbers numbers = numbersOfLine(line, separator);
    return !numbers.empty() && !numbers.front() && countsUp({numbers.begin() + 1, numbers.end()});
}

} // namespace tilestep
