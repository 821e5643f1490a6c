
#include "formats/references.h"
#include "formats/sheet_image.h"
#include "tiled_reader.h"

#include <tilestep/geometry/text.h>

#include <QFileInfo>

namespace tilestep {
namespace {

constexpr int kLargestGid = ArtCell::kNumberBits;
constexpr std::size_t kMostTilesets = 4096;

Vec2 readAnchor(Members& members)
{
    std::string name;
    members.read("objectalignment", name);
    if (name.empty() || name == "unspecified")
        return {0, 1};
    const auto along = [](bool low, bool high) { return low == high ? 0.5 : static_cast<double>(high); };
    return {along(name.ends_with("left"), name.ends_with("right")),
            along(name.starts_with("top"), name.starts_with("bottom"))};
}

/// The size of the image itself, which may have changed since the map was saved, or else the size that is on record.
QSize sizeOfImage(Members& members, const std::string& image)
{
    QSize recorded(0, 0);
    members.read("imagewidth", recorded.rwidth(), -1, kLargestGid);
    members.read("imageheight", recorded.rheight(), -1, kLargestGid);
    const QSize actual = imageSize(toQt(image));
    return actual.isEmpty() ? recorded : actual;
}

} // namespace

void TiledTilesets::readAll(const std::vector<Field>& entries, const QString& path)
{
    std::multimap<int, Field> byNumber;
    for (const Field& entry : entries) {
        int first = 1;
        Members(placedInXml(entry)).read("firstgid", first, 1, kLargestGid);
        byNumber.emplace(first, placedInXml(entry));
    }
    // A number belongs to the last tileset that starts at or below it, however many tiles the one before has.
    for (auto entry = byNumber.begin(); entry != byNumber.end(); ++entry) {
        const auto next = std::next(entry);
        add(entry->second, path, entry->first, (next == byNumber.end() ? kLargestGid + 1 : next->first) - entry->first);
    }
}

int TiledTilesets::firstNumberOf(const Field& entry, const QString& path)
{
    const QString file = m_imported.follow(path, Members(entry).require("source").text());
    if (!m_firstNumbers.contains(file)) {
        const int first = m_imported.tilesets.empty()
                              ? 1
                              : m_imported.tilesets.back().firstNumber + m_imported.tilesets.back().tileCount;
        if (first > kLargestGid)
            entry.refuse(concat("past the limit of ", kLargestGid, " tiles"));
        add(entry, path, first, kLargestGid + 1 - first);
    }
    return m_firstNumbers[file];
}

Vec2 TiledTilesets::anchorOf(int number) const
{
    const auto after = m_anchors.upper_bound(number);
    return after == m_anchors.begin() ? Vec2{0, 1} : std::prev(after)->second;
}

void TiledTilesets::add(const Field& entry, const QString& path, int firstNumber, int mostTiles)
{
    if (m_imported.tilesets.size() == kMostTilesets)
        entry.refuse(concat("past the limit of ", kMostTilesets, " tilesets"));
    Tileset tileset{
        .firstNumber = firstNumber, .tileWidth = m_imported.tileSize.col, .tileHeight = m_imported.tileSize.row};
    if (const auto source = Members(entry).find("source")) {
        const QString file = m_imported.follow(path, source->text());
        m_firstNumbers.emplace(file, firstNumber);
        if (!QFileInfo::exists(file))
            return m_imported.warn(concat("The tileset ", file.toStdString(),
                                          " is missing, so its tiles have no pictures, shapes or properties."));
        withinFile(*source, file, [&] {
            const Value root = readTiledFile(file, m_imported);
            // Old JSON has no `type`.
            std::string type = Field(root).object().find("layers") ? "map" : "tileset";
            Members(Field(root)).read("type", type);
            if (type != "tileset")
                throw ParseError({.cause = "expected a tileset, found a " + type});
            read(placedInXml(Field(root)), file, tileset, mostTiles);
        });
    } else {
        read(entry, path, tileset, mostTiles);
    }
    m_imported.tilesets.push_back(std::move(tileset));
}

void TiledTilesets::read(const Field& field, const QString& path, Tileset& tileset, int mostTiles)
{
    Members members(field);
    members.read("name", tileset.name);
    // A collection with no images yet has tiles of no size.
    tileset.tileWidth = std::max(1, members.require("tilewidth").integer(0, limits::kPixelsPerSide));
    tileset.tileHeight = std::max(1, members.require("tileheight").integer(0, limits::kPixelsPerSide));
    if (const auto offset = members.find("tileoffset")) {
        Members parts(*offset);
        tileset.offset = readTiledPair(parts, "x", "y");
    }
    std::string renderSize;
    std::string fillMode;
    members.read("tilerendersize", renderSize);
    members.read("fillmode", fillMode);
    tileset.fitsCells = renderSize == "grid";
    m_anchors[tileset.firstNumber] = readAnchor(members);
    if (Object properties = readTiledProperties(members); !properties.empty())
        tileset.unknown.set("properties", std::move(properties));
    readSheet(members, path, tileset);

    const auto add = [&](int index, const Field& tile) {
        if (index < mostTiles)
            readTile(tile, index, path, tileset);
    };
    // Before version 1.2, JSON had the tiles by number, and their properties apart from them.
    if (const auto tiles = members.find("tiles"); tiles && tiles->value().as<Object>()) {
        for (const auto& [index, tile] : tiles->numberedMembers(0, kLargestGid))
            add(index, tile);
    } else {
        for (const Field& tile : members.elements("tiles"))
            add(Members(placedInXml(tile)).require("id").integer(0, kLargestGid), placedInXml(tile));
    }
    if (const auto old = members.find("tileproperties")) {
        for (const auto& [index, properties] : old->numberedMembers(0, mostTiles - 1)) {
            m_imported.tiles[tileset.firstNumber + index].properties = properties.object();
            tileset.tiles[index].unknown.set("properties", properties.object());
        }
    }
    tileset.tileCount = std::min(tileset.tileCount, mostTiles);
    if (tileset.image.empty())
        tileset.columns = std::max(1, ceilToInt(std::sqrt(tileset.tileCount)));

    if (!members.elements("wangsets").empty() || !members.elements("terrains").empty())
        m_imported.warn(concat("The terrain sets of the tileset ", inQuotes(tileset.name), " were left out."));
    if (fillMode == "preserve-aspect-fit")
        m_imported.warn(
            concat("The tiles of ", inQuotes(tileset.name), " are stretched without keeping their aspect."));
}

void TiledTilesets::readSheet(Members& members, const QString& path, Tileset& tileset)
{
    const auto image = members.find("image");
    if (!image)
        return;
    if (image->text().empty())
        m_imported.warn(
            concat("The image of the tileset ", inQuotes(tileset.name), " is in no file, and was left out."));
    else
        tileset.image = m_imported.follow(path, image->text()).toStdString();
    tileset.transparent = readTiledColor(members, "transparentcolor");
    members.read("margin", tileset.margin, 0, limits::kPixelsPerSide);
    members.read("spacing", tileset.spacing, 0, limits::kPixelsPerSide);
    if (const QSize size = sizeOfImage(members, tileset.image); !size.isEmpty())
        return cutSheet(tileset, size);
    members.read("columns", tileset.columns, 0, kLargestGid);
    members.read("tilecount", tileset.tileCount, 0, kLargestGid);
    tileset.columns = std::max(tileset.columns, 1);
}

void TiledTilesets::readTile(const Field& field, int index, const QString& path, Tileset& tileset)
{
    Members members(field);
    ImportedTile described{.type = readTiledClass(members), .properties = readTiledProperties(members)};
    SheetTile tile;
    if (const auto image = members.find("image"); image && image->text().empty()) {
        m_imported.warn(
            concat("Images of the tileset ", inQuotes(tileset.name), " are in no file, and were left out."));
    } else if (image) {
        tile.image = m_imported.follow(path, image->text()).toStdString();
        QSize size = sizeOfImage(members, tile.image);
        members.read("width", size.rwidth(), 0, limits::kPixelsPerSide);
        members.read("height", size.rheight(), 0, limits::kPixelsPerSide);
        if (std::max(size.width(), size.height()) > limits::kPixelsPerSide)
            image->refuse(concat("past the limit of ", limits::kPixelsPerSide, " pixels a side for a tile"));
        if (!size.isEmpty())
            tile.rect =
                Box::between({}, Pixel{size.width(), size.height()}.corner()).at(readTiledPair(members, "x", "y"));
    }
    for (const Field& element : members.elements("animation")) {
        Members frame(placedInXml(element));
        tile.animation.push_back(
            {frame.require("tileid").integer(0, kLargestGid), std::max(1, frame.require("duration").integer(0))});
    }
    if (const auto group = members.find("objectgroup")) {
        for (const Field& element : Members(*group).elements("objects", limits::kEntities)) {
            Members shape(placedInXml(element));
            std::ranges::move(readTiledOutline(shape, {}).outlines, std::back_inserter(described.shapes));
            // Engines look for "one way" and the like on the shape as often as on its tile.
            described.properties = merged(described.properties, readTiledProperties(shape));
            if (described.type.empty())
                described.type = readTiledClass(shape);
        }
    }

    if (const Value* id = described.properties.find("tilestep_collision_id"))
        tile.collision = field.child(*id, "tilestep_collision_id").integer();
    described.properties.erase("tilestep_collision_id");
    if (!described.type.empty())
        tile.unknown.set("class", described.type);
    if (!described.properties.empty())
        tile.unknown.set("properties", described.properties);
    if (tile != SheetTile{})
        tileset.tiles[index] = std::move(tile);
    tileset.tileCount = std::max(tileset.tileCount, index + 1);
    m_imported.tiles[tileset.firstNumber + index] = std::move(described);
}

} // namespace tilestep
