#include "table_fields.h"

#include <QByteArrayView>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace tilestep {
namespace {

std::string_view withoutPadding(std::string_view text)
{
    // Text that has been through a web page or a word processor has no-break and zero-width spaces.
    constexpr std::array<std::string_view, 7> kPadding{
        " ", "\t", "\x1a", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x8b", "\xef\xbb\xbf"};
    const auto isPlain = [](char letter) { return letter > ' ' && letter <= '~'; };
    for (std::size_t before = 0; !text.empty() && before != text.size();) {
        if (isPlain(text.front()) && isPlain(text.back()))
            break;
        before = text.size();
        for (const std::string_view padding : kPadding) {
            text.remove_prefix(text.starts_with(padding) ? padding.size() : 0);
            text.remove_suffix(text.ends_with(padding) ? padding.size() : 0);
        }
    }
    return text;
}

std::string_view withoutQuotes(std::string_view field)
{
    field = withoutPadding(field);
    // ="7" and '7 are how spreadsheets keep a number as text.
    field.remove_prefix(field.starts_with("=\"") ? 1 : 0);
    if (field.size() >= 2 && (field.front() == '"' || field.front() == '\'') && field.back() == field.front())
        return withoutPadding(field.substr(1, field.size() - 2));
    return field.substr(field.starts_with('\'') ? 1 : 0);
}

} // namespace

TableFields::TableFields(std::string_view line, char separator)
    : m_rest(separator == ' ' ? withoutPadding(line) : line), m_separator(separator)
{
    // A spreadsheet that took each row for one cell saves it inside one pair of quotes.
    if (m_rest.starts_with('"') && m_rest.find('"', 1) == m_rest.size() - 1
        && std::ranges::count(m_rest, separator) > 1)
        m_rest = m_rest.substr(1, m_rest.size() - 2);
}

std::optional<std::string_view> TableFields::next()
{
    if (m_finished)
        return std::nullopt;
    std::size_t end = 0;
    for (bool quoted = false; end < m_rest.size(); ++end) {
        const char letter = m_rest[end];
        if (!quoted && (letter == m_separator || (m_separator == ' ' && letter == '\t')))
            break;
        quoted = quoted != (letter == '"');
    }
    const std::string_view field = m_rest.substr(0, end);
    m_finished = end == m_rest.size();
    m_rest.remove_prefix(m_finished ? end : end + 1);
    if (m_separator == ' ')
        m_rest = withoutPadding(m_rest);
    return withoutQuotes(field);
}

std::optional<double> numberInField(std::string_view field)
{
    const char* const end = field.data() + field.size();
    if (int whole = 0; !field.empty()) {
        if (const auto read = std::from_chars(field.data(), end, whole); read.ec == std::errc() && read.ptr == end)
            return whole;
    }
    constexpr std::size_t kLongestNumber = 64;
    constexpr std::string_view kTypesetMinus = "\xe2\x88\x92";
    if (field.size() > kLongestNumber)
        return std::nullopt;
    std::string plain(field);
    if (plain.starts_with(kTypesetMinus))
        plain.replace(0, kTypesetMinus.size(), "-");
    std::ranges::replace(plain, ',', '.');
    // Not every standard library has from_chars() for fractions.
    bool isNumber = false;
    const double value = QByteArrayView(plain).toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<char> declaredSeparator(std::string_view line)
{
    line.remove_prefix(line.starts_with('"') ? 1 : 0);
    if (line.size() < 5 || !(line.starts_with("sep=") || line.starts_with("SEP=") || line.starts_with("Sep=")))
        return std::nullopt;
    return line.substr(4, 2) == "\\t" ? '\t' : line[4];
}

bool isCommentLine(std::string_view line)
{
    // A spreadsheet's error values, such as #REF!, also start with a hash, and must not make a row vanish.
    line = withoutPadding(line);
    return line.starts_with("# ") || line == "#" || line.starts_with("//") || line.starts_with("```");
}

FieldCounts countFields(std::string_view line, std::optional<char> separator)
{
    if (separator) {
        FieldCounts counts{.separator = *separator, .isSplit = line.find(*separator) != std::string_view::npos};
        TableFields fields(line, *separator);
        while (const auto field = fields.next()) {
            if (field->empty())
                continue;
            const bool isNumber = numberInField(*field).has_value();
            counts.startsWithNumber = counts.startsWithNumber || (isNumber && counts.words == 0);
            ++(isNumber ? counts.numbers : counts.words);
        }
        return counts;
    }
    // The comma comes late because it may be a decimal mark, and the space last because it may be padding.
    std::optional<FieldCounts> best;
    const auto merit = [](const FieldCounts& counts) { return std::pair(counts.isRow(), -counts.words); };
    for (const char candidate : {';', '\t', '|', ',', ' '}) {
        const std::string_view searched = candidate == ' ' ? withoutPadding(line) : line;
        if (searched.find(candidate) == std::string_view::npos)
            continue;
        const FieldCounts counts = countFields(line, candidate);
        // In "1, 0, x" a space also gives numbers, each with a comma as its decimal mark.
        if (!best || (merit(counts) > merit(*best) && !(candidate == ' ' && best->isRow()))
            || (candidate == ',' && best->separator == '\t' && line.find(",\t") != std::string_view::npos))
            best = counts;
    }
    return best ? *best : countFields(line, ',');
}

} // namespace tilestep
