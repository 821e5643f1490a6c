#include "formats/import/packed_cells.h"
#include "ldtk_reader.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

int uidIn(Members& members, std::string_view key)
{
    const auto uid = members.find(key);
    return uid ? uid->integer() : -1;
}

Object readLdtkFields(Members& members)
{
    constexpr std::size_t kMostFields = 10'000;
    Object properties;
    for (const Field& element : members.elements("fieldInstances", kMostFields)) {
        Members field(element);
        if (const auto value = field.find("__value"))
            properties.set(field.require("__identifier").text(), value->value());
    }
    return properties;
}

/// The size of the cells of the finest IntGrid layer, or failing that of the finest layer of any kind.
int finestGridSize(const std::vector<Field>& layers)
{
    constexpr std::array<std::string_view, 4> kTypes{"IntGrid", "Tiles", "AutoLayer", "Entities"};
    std::pair<std::size_t, int> best{kTypes.size(), 16};
    for (const Field& layer : layers) {
        Members members(layer);
        best = std::min(best, {members.require("__type").choice(kTypes),
                               members.require("__gridSize").integer(1, limits::kPixelsPerSide)});
    }
    return best.second;
}

/// Where an entity's picture of `size` lies, as LDtk's render modes have it.
Box pictureBox(std::string_view mode, const Box& box, Vec2 size, Vec2 pivot)
{
    if (mode == "FitInside")
        size = size * std::min(box.w / size.x, box.h / size.y);
    else if (!mode.starts_with("FullSize"))
        size = box.size();
    return {box.x + (box.w - size.x) * pivot.x, box.y + (box.h - size.y) * pivot.y, size.x, size.y};
}

class LdtkLevelReader {
public:
    LdtkLevelReader(LdtkDefinitions& definitions, ImportedMap& imported)
        : m_definitions(definitions), m_imported(imported)
    {
    }

    void read(const Field& level)
    {
        Members members(level);
        std::vector<Field> layers = members.require("layerInstances").elements(limits::kLayers);
        std::ranges::reverse(layers);
        m_cell = finestGridSize(layers);
        m_imported.tileSize = {m_cell, m_cell};
        m_imported.size = {ceilToInt(members.require("pxWid").number(1) / m_cell),
                           ceilToInt(members.require("pxHei").number(1) / m_cell)};
        if (std::max(m_imported.size.col, m_imported.size.row) > limits::kCellsPerSide)
            level.refuse(concat(m_imported.size.col, " by ", m_imported.size.row, " cells are past the limit of ",
                                limits::kCellsPerSide, " a side"));
        members.read("__bgColor", m_imported.background);
        m_imported.properties = readLdtkFields(members);
        readBackdrop(members);
        m_deepestStack = std::clamp(limits::kLayers / (static_cast<int>(layers.size()) + 1), 1, 4);
        for (const Field& layer : layers)
            readLayer(layer);
    }

private:
    void readBackdrop(Members& level)
    {
        const auto image = level.find("bgRelPath");
        const auto position = level.find("__bgPos");
        if (!image || !position)
            return;
        Members members(*position);
        const Box crop = members.require("cropRect").box();
        const Vec2 scale = members.require("scale").point();
        ImportedLayer layer{.kind = ImportedLayer::Kind::Pictures, .art = {.name = "Background image"}};
        Decal decal{.box = Box{0, 0, crop.w * scale.x, crop.h * scale.y}.at(members.require("topLeftPx").point()),
                    .image = m_definitions.pathOf(image->text()).toStdString(),
                    .rect = crop};
        const auto mode = level.find("bgPos");
        decal.repeatsX = decal.repeatsY = mode && mode->text() == "Repeat";
        layer.art.decals.edit().push_back(std::move(decal));
        m_imported.layers.push_back(std::move(layer));
    }

    void readLayer(const Field& field)
    {
        Members members(field);
        ImportedLayer layer;
        layer.art.name = members.require("__identifier").text();
        layer.art.cells = Grid(m_imported.size.col, m_imported.size.row);
        members.read("visible", layer.art.visible);
        members.read("__opacity", layer.art.opacity, 0, 1);
        members.read("__pxTotalOffsetX", layer.art.offset.x, -limits::kCoordinate, limits::kCoordinate);
        members.read("__pxTotalOffsetY", layer.art.offset.y, -limits::kCoordinate, limits::kCoordinate);
        layer.scrolls = m_definitions.hasParallax(uidIn(members, "layerDefUid"));
        if (layer.scrolls)
            m_imported.warn(concat("The layer ", inQuotes(layer.art.name), " is drawn without its parallax."));

        const std::string& type = members.require("__type").text();
        if (type == "Entities")
            return readEntities(members, std::move(layer));
        if (type == "IntGrid")
            readValues(members, layer);
        const std::vector<Field> tiles = members.elements(type == "Tiles" ? "gridTiles" : "autoLayerTiles");
        if (type != "IntGrid")
            m_imported.filledCells.emplace_back(layer.art.name, tiles.size());
        if (type != "Tiles")
            layer.type = kAutoLayerType;
        if (const Tileset* tileset = tiles.empty() ? nullptr : m_definitions.tileset(uidIn(members, "__tilesetDefUid")))
            readTiles(tiles, *tileset, layer);
    }

    void readValues(Members& members, ImportedLayer layer)
    {
        const int gridSize = members.require("__gridSize").integer();
        const Cell size{members.require("__cWid").integer(0, limits::kCellsPerSide),
                        members.require("__cHei").integer(0, limits::kCellsPerSide)};
        const std::string cells = readPackedCells(members.require("intGridCsv"), size);
        std::int64_t filled = 0;
        for (std::size_t index = 0; index < cells.size() / 4; ++index)
            filled += packedCellAt(cells, index) != 0 ? 1 : 0;
        m_imported.filledCells.emplace_back(layer.art.name, filled);

        // Each of our cells takes the value that lies under its centre.
        const Vec2 offset = std::exchange(layer.art.offset, {});
        Grid& grid = layer.art.cells = {};
        for (std::vector<std::int32_t> row(m_imported.size.col); grid.rows() < m_imported.size.row;
             grid.appendRow(row)) {
            const int y = floorToInt(((grid.rows() + 0.5) * m_cell - offset.y) / gridSize);
            for (int col = 0; col < m_imported.size.col; ++col) {
                const int x = floorToInt(((col + 0.5) * m_cell - offset.x) / gridSize);
                const bool inside = x >= 0 && x < size.col && y >= 0 && y < size.row;
                row[col] = inside ? packedCellAt(cells, static_cast<std::size_t>(y) * size.col + x) : 0;
            }
        }
        if (filled > 0 && (gridSize % m_cell != 0 || !isOnGrid(offset)))
            m_imported.warn(
                concat("The cells of ", inQuotes(layer.art.name), " were moved onto the grid of ", m_cell, " pixels."));
        layer.kind = ImportedLayer::Kind::Values;
        layer.values = m_definitions.valuesOf(uidIn(members, "layerDefUid"));
        m_imported.layers.push_back(std::move(layer));
    }

    [[nodiscard]] bool isOnGrid(Vec2 point) const
    {
        return std::fmod(point.x, m_cell) == 0 && std::fmod(point.y, m_cell) == 0;
    }

    [[nodiscard]] static Decal readTile(const Field& field, const Tileset& tileset)
    {
        Members members(field);
        const Vec2 source = members.require("src").point();
        const int step = tileset.tileWidth + tileset.spacing;
        const Cell place{floorToInt((source.x - tileset.margin) / step),
                         floorToInt((source.y - tileset.margin) / step)};
        const Box frame = Box::between({}, Pixel{tileset.tileWidth, tileset.tileHeight}.corner());
        int flips = 0;
        members.read("f", flips, 0, 3);
        Decal decal{.box = frame.at(members.require("px").point())};
        members.read("a", decal.opacity, 0, 1);
        if (CellRange{{}, {tileset.columns - 1, tileset.tileCount / tileset.columns - 1}}.contains(place)) {
            decal.tile = ArtCell{tileset.firstNumber + place.row * tileset.columns + place.col,
                                 (flips % 2 == 1 ? ArtCell::kFlipX : 0) | (flips >= 2 ? ArtCell::kFlipY : 0)}
                             .packed();
        } else {
            decal.image = tileset.image;
            decal.rect = frame.at(source);
        }
        return decal;
    }

    /// A cell holds one tile, so those on top of it go on further layers. What fits no cell becomes a decal, and so
    /// does all that is drawn over it afterwards.
    void readTiles(const std::vector<Field>& tiles, const Tileset& tileset, const ImportedLayer& empty)
    {
        const TileMap map(empty.art.cells, m_cell, m_cell);
        std::vector<ImportedLayer> stack{empty};
        std::vector<Decal> decals;
        Grid heights = empty.art.cells;
        for (const Field& field : tiles) {
            const Decal tile = readTile(field, tileset);
            const CellRange covered = map.cellsUnder(tile.box).clippedTo(map.range());
            int height = 0;
            for (const Cell cell : covered)
                height = std::max(height, heights.at(cell));
            const Vec2 foot{tile.box.x, tile.box.bottom()};
            const Cell home = map.cellAt(foot - Vec2{0, 1});
            const bool fits = tile.tile != 0 && tile.opacity == 1 && isOnGrid(foot) && map.range().contains(home)
                              && height < m_deepestStack;
            for (const Cell cell : covered)
                heights.set(cell, fits ? height + 1 : m_deepestStack);
            if (!fits) {
                decals.push_back(tile);
                continue;
            }
            if (height == std::ssize(stack)) {
                stack.emplace_back(empty).stacksOn = empty.art.name;
                stack.back().art.name += concat(" (", height + 1, ")");
            }
            stack[height].art.cells.set(home, tile.tile);
        }
        stack.back().art.decals = std::move(decals);
        std::ranges::move(stack, std::back_inserter(m_imported.layers));
    }

    void readEntities(Members& members, ImportedLayer layer)
    {
        layer.kind = ImportedLayer::Kind::Objects;
        const Vec2 offset = std::exchange(layer.art.offset, {});
        for (const Field& element : members.elements("entityInstances", limits::kEntities)) {
            Members entity(element);
            const Vec2 size{entity.require("width").number(0), entity.require("height").number(0)};
            Vec2 pivot;
            entity.read("__pivot", pivot);
            const Vec2 corner = entity.require("px").point() + offset - Vec2{size.x * pivot.x, size.y * pivot.y};
            ImportedObject object{.type = entity.require("__identifier").text(),
                                  .box = {corner.x, corner.y, size.x, size.y},
                                  .properties = readLdtkFields(entity)};
            if (!object.box.empty())
                object.outlines = {outlineOf(object.box)};
            // Fields that refer to an entity name it by this.
            if (const auto iid = entity.find("iid"))
                object.properties.set("iid", iid->value());
            if (const auto tags = entity.find("__tags"); tags && !tags->elements().empty())
                object.properties.set("tags", tags->value());
            readPicture(entity, pivot, object);
            layer.objects.push_back(std::move(object));
        }
        m_imported.layers.push_back(std::move(layer));
    }

    void readPicture(Members& entity, Vec2 pivot, ImportedObject& object)
    {
        const auto tile = entity.find("__tile");
        if (!tile || object.box.empty())
            return;
        Members members(*tile);
        const Tileset* tileset = m_definitions.tileset(uidIn(members, "tilesetUid"));
        if (!tileset)
            return;
        // Before version 1.0 the rectangle was a list.
        const auto old = members.find("srcRect");
        const Box rect = old ? old->box()
                             : Box{members.require("x").number(), members.require("y").number(),
                                   members.require("w").number(1), members.require("h").number(1)};
        const std::string mode = m_definitions.pictureModeOf(uidIn(entity, "defUid"));
        object.picture = {
            .box = pictureBox(mode, object.box, rect.size(), pivot), .image = tileset->image, .rect = rect};
        if ((mode == "Repeat" || mode == "NineSlice" || mode == "Cover") && rect.size() != object.box.size())
            m_imported.warn(
                concat("The picture of ", inQuotes(object.type), " is stretched, not drawn as ", mode, "."));
    }

    LdtkDefinitions& m_definitions;
    ImportedMap& m_imported;
    int m_cell = 16;
    int m_deepestStack = 1; ///< how many of our layers one of LDtk's may become
};

} // namespace

void readLdtkLevel(const Field& level, LdtkDefinitions& definitions, ImportedMap& imported)
{
    LdtkLevelReader(definitions, imported).read(level);
}

} // namespace tilestep
