#include "tiled_reader.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>
#include <tilestep/io/json_text.h>

#include <QColor>
#include <QFileInfo>

namespace tilestep {
namespace {

/// A text editor may save XML as UTF-16 that still declares UTF-8, or leave a blank line above the declaration. The
/// declaration is then overwritten, which keeps every line and column where it was.
std::string withoutStaleDeclaration(std::string bytes)
{
    if (bytes.starts_with("<?xml") || bytes.starts_with("\xef\xbb\xbf<?xml"))
        return bytes;
    auto text = toUtf8(bytes);
    if (!text)
        return bytes;
    const std::size_t start = text->find_first_not_of(" \t\r\n");
    const std::size_t end = text->find("?>");
    if (end != std::string::npos && text->compare(start, 5, "<?xml") == 0)
        text->replace(start, end + 2 - start, end + 2 - start, ' ');
    return *std::move(text);
}

} // namespace

bool startsAsXml(std::string_view bytes)
{
    const std::string opening = firstLetters(bytes);
    return std::ranges::any_of(std::array{"<?xml", "<!--", "<!DOC", "<map", "<tileset", "<templat"},
                               [&](const char* start) { return opening.starts_with(start); });
}

Value parseTiled(std::string bytes, const QString& path, ImportedMap& imported)
{
    const bool namedXml = QStringList{"tmx", "tsx", "tx", "xml"}.contains(QFileInfo(path).suffix().toLower());
    if (startsAsXml(bytes) || (namedXml && bytes.find('{') == std::string::npos)) {
        Value root = tiledXmlAsJson(withoutStaleDeclaration(std::move(bytes)));
        for (const std::string& tag : Field(*root.as<Object>()->find(kXmlSkipped)).texts())
            imported.warn(concat("The element <", tag, "> is not known, and was left out."));
        return root;
    }
    constexpr std::array kCellLists{GridPlace{"layers[].data", true, true}, GridPlace{"chunks[].data", true, true}};
    return orThrow(parseJson(std::move(bytes), kCellLists)).root;
}

Value readTiledFile(const QString& path, ImportedMap& imported)
{
    return parseTiled(orThrow(readFile(toPath(path), opensAsJsonOrXml)), path, imported);
}

Field placedInXml(const Field& field)
{
    const Value* place = field.object().find(kXmlPlace);
    return place && place->as<std::string>() ? Field(field.value(), *place->as<std::string>()) : field;
}

Object readTiledProperties(Members& members)
{
    constexpr std::size_t kMostProperties = 10'000;
    const auto field = members.find("properties");
    if (!field)
        return {};
    // Before version 1.2, JSON had them by name too.
    if (const auto* byName = field->value().as<Object>()) {
        if (byName->end() - byName->begin() > std::ptrdiff_t{kMostProperties})
            field->refuse(concat("past the limit of ", kMostProperties, " properties"));
        return *byName;
    }
    Object properties;
    for (const Field& element : field->elements(kMostProperties)) {
        Members property(element);
        const auto value = property.find("value");
        properties.set(property.require("name").text(), value ? value->value() : Value());
    }
    return properties;
}

std::string readTiledClass(Members& members)
{
    std::string name;
    members.read("class", name);
    if (name.empty())
        members.read("type", name);
    return name;
}

std::string readTiledColor(Members& members, std::string_view key)
{
    const auto field = members.find(key);
    if (!field || field->text().empty())
        return {};
    std::string color = field->text().starts_with('#') ? field->text() : '#' + field->text();
    if (!QColor::isValidColorName(toQt(color)))
        field->expected("a colour such as #ff00ff");
    return color;
}

Vec2 readTiledPair(Members& members, std::string_view x, std::string_view y, double fallback)
{
    Vec2 pair{fallback, fallback};
    members.read(x, pair.x, -limits::kCoordinate, limits::kCoordinate);
    members.read(y, pair.y, -limits::kCoordinate, limits::kCoordinate);
    return pair;
}

} // namespace tilestep
