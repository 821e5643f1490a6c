#include "formats/import/packed_cells.h"
#include "formats/references.h"
#include "tiled_reader.h"
#include "tiled_xml.h"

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
            imported.warn(concat("The element <", tag, "> is not known, and has no effect."));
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

std::string TiledIds::next(const Object& keys)
{
    ++m_count;
    const double id = numberMember(keys, "id");
    return id > 0 && m_taken.insert(id).second ? concat(id) : concat("#", m_count);
}

void forEachTiledChunk(const Field& layer, const std::function<void(CellRange, std::string_view)>& visit)
{
    constexpr int kFurthestLayer = 1'000'000;
    Members members(layer);
    std::string compression;
    Cell position;
    members.read("compression", compression);
    members.read("x", position.col, -kFurthestLayer, kFurthestLayer);
    members.read("y", position.row, -kFurthestLayer, kFurthestLayer);
    const auto chunks = members.find("chunks");
    // Chunks reach past the cells that are filled, so they may cover more than the largest map.
    std::int64_t room = std::int64_t{2} * limits::kCellsPerSide * limits::kCellsPerSide;
    for (const Field& element : chunks ? chunks->elements() : std::vector{layer}) {
        Members chunk(placedInXml(element));
        const Vec2 corner = chunks ? readTiledPair(chunk, "x", "y") : readTiledPair(chunk, "startx", "starty");
        const Cell first = position + Cell{floorToInt(corner.x), floorToInt(corner.y)};
        const Cell size{chunk.require("width").integer(0, limits::kCellsPerSide),
                        chunk.require("height").integer(0, limits::kCellsPerSide)};
        room -= std::int64_t{size.col} * size.row;
        if (room < 0)
            layer.refuse(concat("its chunks are past the limit of ", limits::kCellsPerSide, " by ",
                                limits::kCellsPerSide, " cells"));
        visit({first, first + size - Cell{1, 1}}, readPackedCells(chunk.require("data"), size, compression));
    }
}

QSize sizeOfTiledImage(Members& members, const std::string& image, ImportedMap& imported)
{
    QSize recorded(0, 0);
    members.read("imagewidth", recorded.rwidth(), -1, ArtCell::kNumberBits);
    members.read("imageheight", recorded.rheight(), -1, ArtCell::kNumberBits);
    const QSize actual = imageSize(toQt(image));
    if (actual.isEmpty() && QFileInfo(toQt(image)).isFile())
        imported.warn(concat("The size of the image ", image, " cannot be read, so the one on record is used."));
    return actual.isEmpty() ? recorded : actual;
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
