#include "json_text.h"

#include <tilestep/geometry/text.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <utility>

namespace tilestep {
namespace {

/// A path is the standard library's one converter between the encodings of Unicode that is not deprecated.
template <typename Unit>
Result<std::string> fromWideText(std::string_view bytes, bool bigEndian)
try {
    if (bytes.size() % sizeof(Unit) != 0)
        return Error{.place = concat("byte ", bytes.size()),
                     .cause = "the file is cut off in the middle of a character"};
    std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const std::size_t place = bigEndian ? sizeof(Unit) - 1 - at % sizeof(Unit) : at % sizeof(Unit);
        units[at / sizeof(Unit)] |= static_cast<Unit>(static_cast<unsigned char>(bytes[at])) << (8 * place);
    }
    const std::u8string text = std::filesystem::path(units).u8string();
    return std::string(text.begin(), text.end());
} catch (const std::system_error&) {
    return Error{.place = "line 1",
                 .cause = concat("this is not text in UTF-", 8 * sizeof(Unit), ", though it begins so")};
}

} // namespace

Result<std::string> toUtf8(std::string bytes)
{
    using namespace std::string_view_literals;
    const auto zeroAt = [&](std::size_t offset) { return offset < bytes.size() && bytes[offset] == '\0'; };
    const bool bigEndian = zeroAt(0) || bytes.starts_with("\xfe\xff"sv);
    const bool wide = bigEndian || zeroAt(1) || bytes.starts_with("\xff\xfe"sv);
    const bool widest = (zeroAt(0) && zeroAt(1)) || (zeroAt(2) && zeroAt(3));

    Result<std::string> text = !wide    ? std::move(bytes)
                               : widest ? fromWideText<char32_t>(bytes, bigEndian)
                                        : fromWideText<char16_t>(bytes, bigEndian);
    if (text && text->starts_with("\xef\xbb\xbf"sv))
        text->erase(0, 3);
    return text;
}

std::size_t endOfStringOrComment(std::string_view text, std::size_t at)
{
    if (text[at] == '"') {
        for (++at; at < text.size() && text[at] != '"'; ++at)
            at += text[at] == '\\' ? 1 : 0;
    } else if (text.substr(at).starts_with("//")) {
        at = text.find_first_of("\r\n", at);
    } else if (text.substr(at).starts_with("/*")) {
        at = std::min(text.find("*/", at + 2), text.size()) + 1;
    }
    return std::min(at, text.size() - 1) + 1;
}

bool blankTrailingCommas(std::string& text)
{
    bool hasComments = false;
    std::size_t last = 0; // the latest two tokens
    std::size_t beforeLast = 0;
    for (std::size_t at = 0; at < text.size(); at = endOfStringOrComment(text, at)) {
        hasComments = hasComments || text[at] == '/';
        if (std::strchr("/ \t\r\n", text[at]))
            continue;
        if (std::strchr("]}", text[at]) && text[last] == ',' && !std::strchr("[{,", text[beforeLast]))
            text[last] = ' ';
        beforeLast = std::exchange(last, at);
    }
    return hasComments;
}

std::string firstLetters(std::string_view bytes)
{
    constexpr std::string_view kIgnored{" \t\r\n\xef\xbb\xbf\xfe\xff\0", 10};
    std::string letters;
    for (std::size_t at = bytes.find_first_not_of(kIgnored); at != std::string_view::npos && letters.size() < 8;
         at = bytes.find_first_not_of(kIgnored, at + 1))
        letters += bytes[at];
    return letters;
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
