#include "sniffing.h"

#include "table_reader.h"

#include <tilestep/io/json_text.h>

#include <QBuffer>
#include <QFileInfo>
#include <QImageReader>

namespace tilestep {
namespace {

/// The first few characters that are not blank. Leaving out zeros and marks makes every Unicode encoding read alike.
std::string openingOf(std::string_view bytes)
{
    constexpr std::string_view kIgnored{" \t\r\n\xef\xbb\xbf\xfe\xff\0", 10};
    std::string opening;
    for (std::size_t at = bytes.find_first_not_of(kIgnored); at != std::string_view::npos && opening.size() < 8;
         at = bytes.find_first_not_of(kIgnored, at + 1))
        opening += bytes[at];
    return opening;
}

/// Where the string or comment that starts at `at` ends. For anything else, `at`.
std::size_t endOfToken(std::string_view text, std::size_t at)
{
    if (text[at] == '"') {
        for (++at; at < text.size() && text[at] != '"'; ++at)
            at += text[at] == '\\' ? 1 : 0;
    } else if (text.substr(at).starts_with("//")) {
        at = text.find('\n', at);
    } else if (text.substr(at).starts_with("/*")) {
        at = std::min(text.find("*/", at + 2), text.size()) + 1;
    }
    return std::min(at, text.size() - 1);
}

/// Looks only at the root's keys, because which lists hold cells must be known before the text is parsed.
FileFormat formatOfJson(std::string_view text)
{
    std::set<std::string_view> keys;
    std::string_view lastString;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '/') {
            const std::size_t start = std::exchange(at, endOfToken(text, at));
            lastString = letter == '"' ? text.substr(start + 1, at - start - 1) : lastString;
        } else if (letter == '{' || letter == '[') {
            ++depth;
        } else if (letter == '}' || letter == ']') {
            --depth;
        } else if (letter == ':' && depth == 1) {
            if (lastString == "grid")
                return FileFormat::Tilestep;
            keys.insert(lastString);
        }
    }
    const auto hasAny = [&](std::initializer_list<std::string_view> wanted) {
        return std::ranges::any_of(wanted, [&](std::string_view key) { return keys.contains(key); });
    };
    if (hasAny({"jsonVersion", "layerInstances", "__header__", "defs"}))
        return FileFormat::Ldtk;
    return hasAny({"tilewidth", "orientation", "tiledversion", "infinite"}) ? FileFormat::Tiled : FileFormat::Tilestep;
}

bool startsAsImage(const std::string& bytes)
{
    QByteArray data = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    QBuffer buffer(&data);
    // A map in text may happen to begin with an image's magic letters, but it has no control characters.
    const auto isControl = [](char letter) { return letter >= 0 && letter < '\t'; };
    return (bytes.starts_with("\x89PNG") || std::ranges::any_of(std::string_view(bytes).substr(0, 64), isControl))
           && buffer.open(QIODevice::ReadOnly) && !QImageReader::imageFormat(&buffer).isEmpty();
}

} // namespace

bool startsAsXml(std::string_view bytes)
{
    const std::string opening = openingOf(bytes);
    return std::ranges::any_of(std::array{"<?xml", "<!--", "<!DOC", "<map", "<tileset", "<templat"},
                               [&](const char* start) { return opening.starts_with(start); });
}

FileFormat sniffFormat(const std::string& bytes, const QString& path)
{
    if (startsAsXml(bytes))
        return FileFormat::Tiled;
    const QString suffix = QFileInfo(path).suffix().toLower();
    const bool namedJson = QStringList{"json", "tmj", "ldtk", "ldtkl"}.contains(suffix);
    const std::string opening = openingOf(bytes);
    const bool isCommented =
        (opening.starts_with("//") || opening.starts_with("/*")) && bytes.find('[') != std::string::npos;
    if (opening.starts_with('{') || opening.starts_with("[[") || opening.starts_with("[/") || isCommented) {
        if (std::string_view(bytes).substr(0, 4).find('\0') == std::string_view::npos)
            return formatOfJson(bytes);
        const auto text = toUtf8(bytes);
        return text ? formatOfJson(*text) : FileFormat::Tilestep;
    }
    if (startsAsImage(bytes))
        return FileFormat::Image;
    if (suffix == "csv" || suffix == "tsv")
        return FileFormat::Table;
    if (looksLikeTable(bytes) && (!namedJson || (!opening.starts_with('[') && bytes.find(',') != std::string::npos)))
        return FileFormat::Table;
    if (namedJson)
        return FileFormat::Tilestep;
    if (suffix == "tmx" || suffix == "xml")
        return FileFormat::Tiled;
    return QStringList{"png", "bmp", "gif", "ppm", "pgm", "pbm"}.contains(suffix) ? FileFormat::Image
                                                                                  : FileFormat::TextMap;
}

} // namespace tilestep
