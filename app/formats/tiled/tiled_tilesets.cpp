#include "formats/references.h"
#include "formats/sheet_image.h"
#include "tiled_reader.h"
#include "tiled_terrains.h"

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

/// Tiled stretches a tileset's offset along with its tiles. Tilestep's exports have it as it is drawn.
Vec2 offsetAsDrawn(const Tileset& tileset, const ImportedMap& imported)
{
    if (!tileset.fitsCells || imported.properties.find("tilestep_edges"))
        return tileset.offset;
    return limits::clamped({tileset.offset.x * imported.tileSize.col / tileset.tileWidth,
                            tileset.offset.y * imported.tileSize.row / tileset.tileHeight});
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
        m_reading.templateTilesets[first] = file;
    }
    return m_firstNumbers[file];
}

Vec2 TiledTilesets::cornerOf(int number) const
{
    const auto after = m_placings.upper_bound(number);
    const Placing placing = after == m_placings.begin() ? Placing{} : std::prev(after)->second;
    const Vec2 picture = m_imported.pictureSize(number);
    return Vec2{placing.offset.x / picture.x, placing.offset.y / picture.y} - placing.anchor;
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
    // A collection has the size of its largest picture, which may be a backdrop, or none if it has no pictures yet.
    const int largest = members.find("image") ? limits::kPixelsPerSide : kLargestGid;
    tileset.tileWidth = std::clamp(members.require("tilewidth").integer(0, largest), 1, limits::kPixelsPerSide);
    tileset.tileHeight = std::clamp(members.require("tileheight").integer(0, largest), 1, limits::kPixelsPerSide);
    if (const auto offset = members.find("tileoffset")) {
        Members parts(*offset);
        tileset.offset = readTiledPair(parts, "x", "y");
    }
    std::string renderSize;
    std::string fillMode;
    members.read("tilerendersize", renderSize);
    members.read("fillmode", fillMode);
    tileset.fitsCells = renderSize == "grid";
    m_placings[tileset.firstNumber] = {readAnchor(members), tileset.offset};
    tileset.offset = offsetAsDrawn(tileset, m_imported);
    TiledProperties& custom = m_reading.properties;
    if (Object own = custom.withDefaults(custom.read(members), textMember(field.object(), "class"), "tileset");
        !own.empty())
        tileset.unknown.set("properties", std::move(own));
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

    readTiledTerrains(members, tileset, m_imported);
    if (const auto grid = members.find("grid"); grid && textMember(grid->object(), "orientation") == "isometric")
        m_imported.warn(
            concat("The shapes of the tiles of ", inQuotes(tileset.name), " are read without its isometric grid."));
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
            concat("The image of the tileset ", inQuotes(tileset.name), " is in no file, and is not drawn."));
    else
        tileset.image = m_imported.follow(path, image->text()).toStdString();
    tileset.transparent = readTiledColor(members, "transparentcolor");
    members.read("margin", tileset.margin, 0, limits::kPixelsPerSide);
    members.read("spacing", tileset.spacing, 0, limits::kPixelsPerSide);
    if (const QSize size = sizeOfTiledImage(members, tileset.image, m_imported); !size.isEmpty())
        return cutSheet(tileset, size);
    members.read("columns", tileset.columns, 0, kLargestGid);
    members.read("tilecount", tileset.tileCount, 0, kLargestGid);
    tileset.columns = std::max(tileset.columns, 1);
}

void TiledTilesets::readTile(const Field& field, int index, const QString& path, Tileset& tileset)
{
    Members members(field);
    ImportedTile described{.type = readTiledClass(members)};
    described.properties =
        m_reading.properties.withDefaults(m_reading.properties.read(members), described.type, "tile");
    SheetTile tile;
    if (const auto image = members.find("image"); image && image->text().empty()) {
        m_imported.warn(
            concat("Images of the tileset ", inQuotes(tileset.name), " are in no file, and are not drawn."));
    } else if (image) {
        tile.image = m_imported.follow(path, image->text()).toStdString();
        QSize size = sizeOfTiledImage(members, tile.image, m_imported);
        members.read("width", size.rwidth(), 0, kLargestGid);
        members.read("height", size.rheight(), 0, kLargestGid);
        if (!size.isEmpty())
            tile.rect =
                Box::between({}, Pixel{size.width(), size.height()}.corner()).at(readTiledPair(members, "x", "y"));
    }
    for (const Field& element : members.elements("animation")) {
        Members frame(placedInXml(element));
        tile.animation.push_back(
            {frame.require("tileid").integer(0, kLargestGid), std::max(1, frame.require("duration").integer(0))});
    }
    if (const auto group = members.find("objectgroup"))
        readShapes(*group, path, described);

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

void TiledTilesets::readShapes(const Field& group, const QString& path, ImportedTile& tile)
{
    for (const Field& element : Members(group).elements("objects", limits::kEntities)) {
        const Field field = placedInXml(element);
        const TiledInstance instance = withTiledTemplate(field, path, m_reading);
        Members members(field.child(instance.whole, ""));
        for (ImportedShape& shape : readTiledOutline(members, {}).outlines) {
            members.read("name", shape.name);
            shape.type = readTiledClass(members);
            shape.properties = m_reading.properties.withDefaults(instance.properties, shape.type, "object");
            tile.shapes.push_back(std::move(shape));
        }
    }
}

} // namespace tilestep
