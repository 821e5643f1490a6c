#include "json_text.h"

#include <tilestep/geometry/text.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace tilestep {
namespace {

void appendUtf8(std::string& text, char32_t code)
{
    constexpr std::array<char32_t, 4> kLeadBits{0x00, 0xc0, 0xe0, 0xf0};
    const unsigned following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(kLeadBits[following] | code >> (6 * following));
    for (unsigned index = following; index-- > 0;)
        text += static_cast<char>(0x80U | (code >> (6 * index) & 0x3fU));
}

Result<std::string> fromWideText(std::string_view bytes, std::size_t width, bool bigEndian)
{
    if (bytes.size() % width != 0)
        return Error{.place = concat("byte ", bytes.size()),
                     .cause = "the file is cut off in the middle of a character"};
    const auto unitAt = [&](std::size_t offset) {
        char32_t unit = 0;
        for (std::size_t index = 0; index < width; ++index)
            unit = unit << 8U | static_cast<unsigned char>(bytes[offset + (bigEndian ? index : width - 1 - index)]);
        return unit;
    };
    std::string text;
    for (std::size_t offset = 0; offset < bytes.size(); offset += width) {
        char32_t code = unitAt(offset);
        if (code >= 0xd800 && code < 0xdc00 && offset + width < bytes.size()) {
            offset += width;
            code = 0x10000 + ((code & 0x3ffU) << 10U | (unitAt(offset) & 0x3ffU));
        }
        appendUtf8(text, code);
    }
    return text;
}

/// The offset just past the string that opens at `offset`.
std::size_t endOfString(std::string_view text, std::size_t offset)
{
    for (++offset; offset < text.size() && text[offset] != '"'; ++offset)
        offset += text[offset] == '\\' ? 1 : 0;
    return offset + 1;
}

/// The offset just past the comment that opens at `offset`, or `offset` if no whole comment does.
std::size_t endOfComment(std::string_view text, std::size_t offset)
{
    if (text.substr(offset, 2) == "//")
        return std::min(text.find_first_of("\r\n", offset), text.size());
    const std::size_t close = text.substr(offset, 2) == "/*" ? text.find("*/", offset + 2) : std::string_view::npos;
    return close == std::string_view::npos ? offset : close + 2;
}

} // namespace

Result<std::string> toUtf8(std::string bytes)
{
    using namespace std::string_view_literals;
    const auto zeroAt = [&](std::size_t offset) { return offset < bytes.size() && bytes[offset] == '\0'; };
    const bool bigEndian = zeroAt(0) || bytes.starts_with("\xfe\xff"sv);
    const bool wide = bigEndian || zeroAt(1) || bytes.starts_with("\xff\xfe"sv);
    const std::size_t width = (zeroAt(0) && zeroAt(1)) || (zeroAt(2) && zeroAt(3)) ? 4 : 2;

    Result<std::string> text = wide ? fromWideText(bytes, width, bigEndian) : std::move(bytes);
    if (text && text->starts_with("\xef\xbb\xbf"sv))
        text->erase(0, 3);
    return text;
}

bool blankCommentsAndTrailingCommas(std::string& text)
{
    constexpr std::string_view kSpace = " \t\r\n";
    bool hadComment = false;
    const auto nextMark = [&](std::size_t offset) {
        return offset < text.size() ? offset + std::strcspn(text.c_str() + offset, "\"/]}") : offset;
    };
    for (std::size_t offset = nextMark(0); offset < text.size();) {
        const char letter = text[offset];
        std::size_t next = offset + 1;
        if (letter == '"') {
            next = endOfString(text, offset);
        } else if (letter == '/' && endOfComment(text, offset) > offset) {
            next = endOfComment(text, offset);
            std::replace_if(
                &text[offset], text.data() + next, [](char blanked) { return blanked != '\n'; }, ' ');
            hadComment = true;
        } else if (letter == '/') {
            break; // the parser stops here too
        } else if ((letter == ']' || letter == '}') && offset > 0) {
            const std::size_t comma = text.find_last_not_of(kSpace, offset - 1);
            const std::size_t value = comma != std::string::npos && comma > 0 && text[comma] == ','
                                          ? text.find_last_not_of(kSpace, comma - 1)
                                          : std::string::npos;
            if (value != std::string::npos && text[value] != '[' && text[value] != '{' && text[value] != ',')
                text[comma] = ' ';
        }
        offset = nextMark(next);
    }
    return hadComment;
}

std::string placeInText(std::string_view text, std::size_t offset)
{
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto startsCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80; };
    return concat("line ", std::ranges::count(before, '\n') + 1, ", column ",
                  std::ranges::count_if(line, startsCharacter) + 1);
}

} // namespace tilestep
