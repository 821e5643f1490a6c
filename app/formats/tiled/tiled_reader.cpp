#include "tiled_reader.h"

#include "formats/import/packed_cells.h"
#include "formats/import/role_words.h"
#include "formats/references.h"

#include <tilestep/geometry/text.h>

#include <QColor>

namespace tilestep {
namespace {

std::string multipliedTints(const std::string& a, const std::string& b)
{
    if (a.empty() || b.empty())
        return a + b;
    const QColor first(toQt(a));
    const QColor second(toQt(b));
    return QColor::fromRgbF(first.redF() * second.redF(), first.greenF() * second.greenF(),
                            first.blueF() * second.blueF(), first.alphaF() * second.alphaF())
        .name(QColor::HexArgb)
        .toStdString();
}

CellRange hullOfCells(const std::optional<CellRange>& a, const CellRange& b)
{
    return a ? CellRange{{std::min(a->first.col, b.first.col), std::min(a->first.row, b.first.row)},
                         {std::max(a->last.col, b.last.col), std::max(a->last.row, b.last.row)}}
             : b;
}

bool isNamedAsZone(const ImportedObject& object)
{
    return hasWord(concat(object.name, " ", object.type),
                   {"zone", "area", "region", "trigger", "bounds", "camera", "kill", "killzone", "death"});
}

class TiledMapReader {
public:
    TiledMapReader(TiledReading& reading, TiledPurpose purpose)
        : m_reading(reading), m_imported(reading.imported), m_imports(purpose == TiledPurpose::Import),
          m_tilesets(reading), m_objects(reading, m_tilesets)
    {
    }

    void read(const Field& field)
    {
        Members members(field);
        std::string type = "map";
        std::string orientation = "orthogonal";
        std::string renderOrder = "right-down";
        members.read("type", type);
        members.read("orientation", orientation);
        members.read("renderorder", renderOrder);
        members.read("infinite", m_infinite);
        if (type != "map")
            field.refuse(concat("this is a Tiled ", type, ", not a map; open a map that uses it"));
        if (orientation != "orthogonal" && m_imports)
            members.require("orientation").refuse(concat(orientation, " maps are not supported, only orthogonal ones"));
        m_imported.tileSize = {members.require("tilewidth").integer(1, limits::kPixelsPerSide),
                               members.require("tileheight").integer(1, limits::kPixelsPerSide)};
        m_imported.background = readTiledColor(members, "backgroundcolor");
        m_imported.properties = readProperties(members, "map");

        listLayers(members, {});
        m_tilesets.readAll(members.elements("tilesets"), m_reading.path);
        findExtent(field);
        for (auto& [source, layer] : m_layers) {
            if (layer.kind == ImportedLayer::Kind::Tiles)
                readCells(source, layer);
            else if (layer.kind == ImportedLayer::Kind::Objects)
                readObjects(source, layer);
            else
                readImage(source, layer);
            m_imported.layers.push_back(std::move(layer));
        }

        const auto overhangs = [&](const Tileset& tileset) {
            return tileset.tileWidth > m_imported.tileSize.col || tileset.tileHeight > m_imported.tileSize.row;
        };
        if (renderOrder != "right-down" && std::ranges::any_of(m_imported.tilesets, overhangs))
            m_imported.warn(concat("Tiles that overlap are drawn in the order right-down, not ", renderOrder, "."));
    }

private:
    Object readProperties(Members& members, std::string_view use)
    {
        std::string className;
        members.read("class", className);
        return m_reading.properties.withDefaults(m_reading.properties.read(members), className, use);
    }

    /// What all kinds of layer have, with what it takes from the `group` that it is in.
    ImportedLayer readCommonParts(Members& members, const ImportedLayer& group)
    {
        ImportedLayer layer{.groups = group.groups, .properties = readProperties(members, "layer")};
        ArtLayer& art = layer.art;
        members.read("name", art.name);
        members.read("class", layer.type);
        members.read("visible", art.visible);
        members.read("locked", art.locked);
        members.read("opacity", art.opacity, 0, 1);
        art.visible = art.visible && group.art.visible;
        art.locked = art.locked || group.art.locked;
        art.opacity *= group.art.opacity;
        art.offset = readTiledPair(members, "offsetx", "offsety") + group.art.offset;
        art.tint = multipliedTints(readTiledColor(members, "tintcolor"), group.art.tint);
        layer.properties = merged(layer.properties, group.properties);

        const Vec2 factor = readTiledPair(members, "parallaxx", "parallaxy", 1);
        for (const Axis axis : kAxes)
            art.parallax[axis] = std::clamp(factor[axis] * group.art.parallax[axis], -100.0, 100.0);
        layer.scrolls = group.scrolls || factor != Vec2{1, 1};
        art.group = group.art.group;
        if (const auto mode = members.find("mode"); mode && mode->text() != "normal")
            m_imported.warn(concat("The layer ", inQuotes(art.name), " is drawn without its blend mode."));
        return layer;
    }

    /// Flattens the tree of groups, before any cell is read.
    void listLayers(Members& parent, const ImportedLayer& group)
    {
        constexpr std::array<std::string_view, 4> kTypes{"tilelayer", "objectgroup", "imagelayer", "group"};
        constexpr std::array kKinds{ImportedLayer::Kind::Tiles, ImportedLayer::Kind::Objects,
                                    ImportedLayer::Kind::Pictures};
        constexpr std::size_t kMostOfAnyKind = 4096;
        for (const Field& element : parent.elements("layers")) {
            const Field field = placedInXml(element);
            Members members(field);
            const std::size_t type = members.require("type").choice(kTypes);
            ImportedLayer layer = readCommonParts(members, group);
            layer.sourceId = m_layerIds.next(field.object());
            if (type == kKinds.size()) {
                layer.groups.insert(layer.groups.begin(), layer.art.name);
                layer.art.group += (layer.art.group.empty() ? "" : "/") + layer.art.name;
                listLayers(members, layer);
                continue;
            }
            layer.kind = kKinds[type];
            // An export of ours has one layer more than its level, for the collision.
            const bool isCollision = layer.properties.find("tilestep_collision") && !std::exchange(m_isOurs, true);
            if (layer.kind != ImportedLayer::Kind::Objects && !isCollision && ++m_artLayers > limits::kLayers)
                field.refuse(concat("past the limit of ", limits::kLayers, " layers"));
            if (m_layers.size() == kMostOfAnyKind)
                field.refuse(concat("past the limit of ", kMostOfAnyKind, " object layers"));
            m_layers.emplace_back(field, std::move(layer));
        }
    }

    /// A layer of an infinite map needs no cells, whatever size it claims.
    [[nodiscard]] bool hasCells(const Field& layer) const
    {
        return !m_infinite || hasMember(layer.object(), "chunks") || hasMember(layer.object(), "data");
    }

    [[nodiscard]] std::optional<CellRange> extentOfTiles(const Field& map) const
    {
        std::optional<CellRange> filled;
        const auto include = [&](CellRange range, std::string_view cells) {
            std::size_t index = 0;
            for (const Cell cell : range) {
                if (packedCellAt(cells, index++) != 0)
                    filled = hullOfCells(filled, {cell, cell});
            }
            if (filled && std::max(filled->cols(), filled->rows()) > limits::kCellsPerSide)
                map.refuse(concat("its tiles span ", filled->cols(), " by ", filled->rows(),
                                  " cells, which is past the limit of ", limits::kCellsPerSide, " a side"));
        };
        for (const auto& [source, layer] : m_layers) {
            if (layer.kind == ImportedLayer::Kind::Tiles && hasCells(source))
                forEachTiledChunk(source, include);
        }
        return filled;
    }

    /// Scenery with parallax is nowhere in particular, a zone that kills is drawn far past the level on both sides, and
    /// a stray object must not make the map too large to open.
    void growOverObjects(std::optional<CellRange>& extent)
    {
        TiledObjects objects(m_reading, m_tilesets);
        const int longest = extent ? std::max(extent->cols(), extent->rows()) : INT32_MAX;
        const Vec2 tile = Pixel{m_imported.tileSize.col, m_imported.tileSize.row}.corner();
        for (const auto& [source, layer] : m_layers) {
            if (layer.kind != ImportedLayer::Kind::Objects || layer.scrolls)
                continue;
            for (const Field& element : Members(source).elements("objects", limits::kEntities)) {
                const ImportedObject object = objects.read(placedInXml(element), layer.art.offset);
                const Box& box = object.box;
                const Cell first{floorToInt(box.x / tile.x), floorToInt(box.y / tile.y)};
                const Cell last{std::max(first.col, ceilToInt(box.right() / tile.x) - 1),
                                std::max(first.row, ceilToInt(box.bottom() / tile.y) - 1)};
                if (std::max(box.w / tile.x, box.h / tile.y) > longest && isNamedAsZone(object))
                    continue;
                if (const CellRange grown = hullOfCells(extent, {first, last});
                    std::max(grown.cols(), grown.rows()) <= limits::kCellsPerSide)
                    extent = grown;
            }
        }
    }

    void findExtent(const Field& map)
    {
        std::optional<CellRange> used;
        if (m_infinite && m_imports) {
            used = extentOfTiles(map);
            growOverObjects(used);
        }
        Members members(map);
        m_extent = used ? *used
                        : CellRange{{},
                                    {members.require("width").integer(0, limits::kCellsPerSide) - 1,
                                     members.require("height").integer(0, limits::kCellsPerSide) - 1}};
        m_imported.size = {m_extent.cols(), m_extent.rows()};
        m_reading.origin = m_extent.first;
        m_shift = {0.0 - 1.0 * m_extent.first.col * m_imported.tileSize.col,
                   0.0 - 1.0 * m_extent.first.row * m_imported.tileSize.row};
        const Vec2 origin = limits::clamped(readTiledPair(members, "parallaxoriginx", "parallaxoriginy") + m_shift);
        const Vec2 middle{0.5 * m_extent.cols() * m_imported.tileSize.col,
                          0.5 * m_extent.rows() * m_imported.tileSize.row};
        for (auto& [source, layer] : m_layers)
            layer.art.parallaxOrigin =
                layer.art.hasParallax() && origin != middle ? std::optional(origin) : std::nullopt;
        if (m_extent.first != Cell{})
            m_imported.warn(concat("The infinite map was cut to its tiles and objects: its column ", m_extent.first.col,
                                   ", row ", m_extent.first.row, " is now column 0, row 0."));
    }

    void readCells(const Field& field, ImportedLayer& layer)
    {
        Grid& grid = layer.art.cells = Grid(m_imported.size.col, m_imported.size.row);
        std::int64_t outside = 0;
        const auto place = [&](CellRange range, std::string_view cells) {
            std::size_t index = 0;
            if (!m_imports)
                return;
            if (range == m_extent && !range.empty() && !m_infinite) {
                // Whole rows are many times faster than single cells.
                grid = {};
                for (std::vector<std::int32_t> row(range.cols()); grid.rows() < range.rows(); grid.appendRow(row))
                    std::ranges::generate(row, [&] { return artAt(cells, index++); });
                return;
            }
            for (const Cell cell : range) {
                if (const std::int32_t art = artAt(cells, index++); art != 0 && m_extent.contains(cell))
                    grid.set(cell - m_extent.first, art);
                else if (art != 0)
                    ++outside;
            }
        };
        if (hasCells(field))
            forEachTiledChunk(field, place);
        if (outside > 0)
            m_imported.warn(concat(outside, " tiles of the layer ", inQuotes(layer.art.name),
                                   " lie outside the map, and were left out."));
        if (m_imports)
            m_imported.filledCells.emplace_back(layer.art.name, grid.filledCount());
    }

    /// Without the bit that only hexagonal maps use, and without flips on an empty cell.
    [[nodiscard]] static std::int32_t artAt(std::string_view cells, std::size_t index)
    {
        const ArtCell art = ArtCell::unpack(packedCellAt(cells, index));
        return art.number == 0 ? 0 : art.packed();
    }

    void readObjects(const Field& field, ImportedLayer& layer)
    {
        Members members(field);
        const Vec2 offset = std::exchange(layer.art.offset, {}) + m_shift;
        if (readTiledPair(members, "x", "y") != Vec2{})
            m_imported.warn(
                concat("The x and y of the layer ", inQuotes(layer.art.name), " have no effect, as in Tiled."));
        std::vector<std::pair<double, ImportedObject>> objects;
        for (const Field& element : members.elements("objects", limits::kEntities)) {
            Members object(placedInXml(element));
            objects.emplace_back(readTiledPair(object, "x", "y").y, m_objects.read(placedInXml(element), offset));
        }
        // Drawing order matters only to pictures, and the order of entities is the order in which they move.
        std::string order = "topdown";
        members.read("draworder", order);
        if (order == "topdown"
            && std::ranges::any_of(objects, [](auto& entry) { return entry.second.picture.has_value(); }))
            std::ranges::stable_sort(objects, {}, &std::pair<double, ImportedObject>::first);
        for (auto& [y, object] : objects)
            layer.objects.push_back(std::move(object));
    }

    void readImage(const Field& field, ImportedLayer& layer)
    {
        Members members(field);
        const auto image = members.find("image");
        if (!image || image->text().empty()) {
            if (members.find("imagewidth"))
                m_imported.warn(
                    concat("The image of the layer ", inQuotes(layer.art.name), " is in no file, and is not drawn."));
            return;
        }
        Decal decal{.image = m_imported.follow(m_reading.path, image->text()).toStdString(),
                    .transparent = readTiledColor(members, "transparentcolor")};
        const QSize size = sizeOfTiledImage(members, decal.image, m_imported).expandedTo({1, 1});
        // The offset has taken the place of these since version 0.15.
        const Vec2 corner = members.find("offsetx") ? Vec2{} : readTiledPair(members, "x", "y");
        decal.box = Box::between({}, Pixel{size.width(), size.height()}.corner()).at(corner + m_shift);
        members.read("repeatx", decal.repeatsX);
        members.read("repeaty", decal.repeatsY);
        layer.art.decals.edit().push_back(std::move(decal));
    }

    TiledReading& m_reading;
    ImportedMap& m_imported;
    bool m_imports;
    TiledIds m_layerIds;
    TiledTilesets m_tilesets;
    TiledObjects m_objects;
    std::vector<std::pair<Field, ImportedLayer>> m_layers;
    int m_artLayers = 0;
    bool m_isOurs = false;
    bool m_infinite = false;
    CellRange m_extent; ///< the cells of the file that the level holds
    Vec2 m_shift;       ///< from the file's pixels to the level's
};

} // namespace

void readTiledMap(const Value& root, TiledReading& reading, TiledPurpose purpose)
{
    TiledMapReader(reading, purpose).read(placedInXml(Field(root)));
    if (purpose == TiledPurpose::Import)
        readTiledClassTypes(reading);
}

ImportedMap readTiledMap(std::string bytes, const QString& path)
{
    TiledReading reading(path);
    readTiledMap(parseTiled(std::move(bytes), path, reading.imported), reading);
    return std::move(reading.imported);
}

} // namespace tilestep
