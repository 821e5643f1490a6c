#include "formats/cells/layer_grid.h"
#include "formats/cells/tile_stack.h"
#include "formats/import/packed_cells.h"
#include "ldtk_reader.h"
#include "ldtk_rules.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

int ldtkGridSize(Members& layer)
{
    return layer.require("__gridSize").integer(1, limits::kPixelsPerSide);
}

/// The cells that all IntGrid layers are made of, or failing those, the finest of the next best kind of layer.
int commonLdtkCell(const std::vector<Field>& layers)
{
    constexpr std::array<std::string_view, 4> kTypes{"IntGrid", "Tiles", "AutoLayer", "Entities"};
    std::map<std::size_t, std::vector<int>> sizes{{kTypes.size(), {16}}};
    for (const Field& layer : layers) {
        Members members(layer);
        sizes[members.require("__type").choice(kTypes)].push_back(ldtkGridSize(members));
    }
    return sizes.contains(0) ? commonCellLength(sizes[0]) : std::ranges::min(sizes.begin()->second);
}

bool hasLdtkPoint(const Field& entity)
{
    return std::ranges::any_of(Members(entity).elements("fieldInstances"), [](const Field& field) {
        const Value* type = field.object().find("__type");
        return type && (*type == "Point" || *type == "Array<Point>");
    });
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
        const std::vector<Field> layers = members.require("layerInstances").elements(limits::kLayers);
        m_cell = commonLdtkCell(layers);
        measureImportedMap(m_imported, level, {members.require("pxWid").number(1), members.require("pxHei").number(1)},
                           {m_cell, m_cell});
        members.read("__bgColor", m_imported.background);
        m_imported.properties = readLdtkFields(members);
        readBackdrop(members);
        m_deepestStack = TileStack::depthAmong(layers.size());
        for (std::size_t index = layers.size(); index-- > 0;)
            readLayer(layers[index], index);
        // These come last, so that a tile's number does not depend on layers that have none.
        for (const int uid : m_unusedTilesets)
            std::ignore = m_definitions.tileset(uid);
        for (const RuledLayer& ruled : m_ruledLayers) {
            // The tiles are there whatever becomes of the rules.
            const auto rules = guarded([&] { return readRules(ruled, layers, level); });
            if (!rules)
                m_imported.warn(concat("The rules of ", inQuotes(m_imported.layers[ruled.first].art.name),
                                       " were left out: ", rules.error().message(), "."));
            else
                m_imported.layers[ruled.first].art.rules = *rules;
            for (std::size_t index = ruled.first + 1; rules && index < ruled.end; ++index)
                m_imported.layers[index].art.isOverflow = true;
        }
    }

private:
    /// One of the file's layers that has rules, and those of the imported map that it became.
    struct RuledLayer {
        std::size_t index = 0;
        std::size_t first = 0;
        std::size_t end = 0;
    };

    static bool hasRules(Members& definition) { return !definition.elements("autoRuleGroups").empty(); }

    TileRules readRules(const RuledLayer& ruled, const std::vector<Field>& layers, const Field& level)
    {
        Members members(layers[ruled.index]);
        Members definition = m_definitions.definition("layers", ldtkUidIn(members, "layerDefUid"));
        const auto layerWithUid = [&](int uid) {
            return std::ranges::find(layers, uid, [](const Field& layer) {
                Members parts(layer);
                return ldtkUidIn(parts, "layerDefUid");
            });
        };
        const int sourceUid = members.require("__type").text() == "IntGrid"
                                  ? ldtkUidIn(members, "layerDefUid")
                                  : ldtkUidIn(definition, "autoSourceLayerDefUid");
        const auto source = layerWithUid(sourceUid);
        if (source == layers.end() || Members(*source).require("__type").text() != "IntGrid")
            throw ParseError({.cause = "they read no IntGrid layer"});
        Members values(*source);
        Vec2 offset;
        values.read("__pxTotalOffsetX", offset.x);
        values.read("__pxTotalOffsetY", offset.y);
        const int gridSize = ldtkGridSize(members);
        if (offset != Vec2{} || ldtkGridSize(values) != gridSize || gridSize % m_cell != 0
            || gridSize / m_cell > TileRules::kLargestStep)
            throw ParseError({.cause = "the IntGrid layer that they read is not on the level's grid"});

        const int uid = tilesetUidOf(members, definition);
        const LdtkRuleSheet sheet(*m_definitions.tileset(uid), m_definitions.definition("tilesets", uid), definition);
        TileRules rules =
            readLdtkRules(definition, m_definitions.definition("layers", sourceUid), members, Members(level), sheet);
        rules.step = gridSize / m_cell;
        if (const auto killer = definition.find("autoTilesKilledByOtherLayerUid")) {
            if (const auto other = layerWithUid(killer->integer()); other != layers.end())
                rules.yieldsTo = Members(*other).require("__identifier").text();
        }
        m_imported.layers[ruled.first].ruleSource = concat(source - layers.begin());
        return rules;
    }

    void readBackdrop(Members& level)
    {
        const auto image = level.find("bgRelPath");
        const auto position = level.find("__bgPos");
        if (image && !position)
            m_imported.warn("The background image has no place in the level, and was left out.");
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

    void readLayer(const Field& field, std::size_t index)
    {
        Members members(field);
        Members definition = m_definitions.definition("layers", ldtkUidIn(members, "layerDefUid"));
        ImportedLayer layer{.sourceId = concat(index)};
        layer.art.name = members.require("__identifier").text();
        members.read("visible", layer.art.visible);
        members.read("__opacity", layer.art.opacity, 0, 1);
        members.read("__pxTotalOffsetX", layer.art.offset.x);
        members.read("__pxTotalOffsetY", layer.art.offset.y);
        // LDtk tells how far a layer lags behind the camera.
        Vec2 lag;
        definition.read("parallaxFactor", lag.x, -1, 1);
        lag.y = lag.x;
        definition.read("parallaxFactorX", lag.x, -1, 1);
        definition.read("parallaxFactorY", lag.y, -1, 1);
        layer.art.parallax = Vec2{1, 1} - lag;
        layer.scrolls = layer.art.hasParallax();
        if (const auto scales = definition.find("parallaxScaling"); layer.scrolls && scales && scales->flag())
            m_imported.warn(
                concat("The layer ", inQuotes(layer.art.name), " scrolls with its parallax, but is not scaled by it."));

        const std::string& type = members.require("__type").text();
        if (type == "Entities")
            return readEntities(members, std::move(layer));
        if (type == "IntGrid") {
            ImportedLayer values = layer;
            values.values = ldtkValuesOf(definition);
            addValueLayer(m_imported, std::move(values), readLdtkIntGrid(members),
                          {ldtkGridSize(members), ldtkGridSize(members)});
        }
        const std::vector<Field> tiles = members.elements(type == "Tiles" ? "gridTiles" : "autoLayerTiles");
        if (type != "IntGrid")
            m_imported.filledCells.emplace_back(layer.art.name, tiles.size());
        if (type != "Tiles")
            layer.type = kAutoLayerType;
        const std::size_t first = m_imported.layers.size();
        readTiles(tiles, members, definition, std::move(layer));
        if (type != "Tiles" && hasRules(definition) && m_imported.layers.size() > first)
            m_ruledLayers.push_back({index, first, m_imported.layers.size()});
    }

    /// Early versions name it only in the definition.
    static int tilesetUidOf(Members& layer, Members& definition)
    {
        int uid = -1;
        definition.read("autoTilesetDefUid", uid);
        definition.read("tilesetDefUid", uid);
        layer.read("overrideTilesetUid", uid);
        layer.read("__tilesetDefUid", uid);
        return uid;
    }

    void readTiles(const std::vector<Field>& tiles, Members& members, Members& definition, ImportedLayer layer)
    {
        const int uid = tilesetUidOf(members, definition);
        const bool isPainted = layer.type != kAutoLayerType;
        if (tiles.empty() && (isPainted || hasRules(definition))
            && m_definitions.definition("tilesets", uid).find("relPath")) {
            m_unusedTilesets.push_back(uid);
            return TileStack(m_imported, std::move(layer), 1).finish();
        }
        const Tileset* tileset = tiles.empty() ? nullptr : m_definitions.tileset(uid);
        if (!tileset)
            return;
        const int gridSize = ldtkGridSize(members);
        const int tileSize = tileset->tileWidth;
        Vec2 pivot;
        if (isPainted) {
            definition.read("tilePivotX", pivot.x, 0, 1);
            definition.read("tilePivotY", pivot.y, 0, 1);
        }
        // What puts all tiles off our cells alike moves the layer instead, so that they can still be painted.
        const Vec2 foot = ldtkTileShift(pivot, gridSize, tileSize, 0) + Pixel{0, tileSize}.corner();
        const Vec2 rest = gridSize % m_cell == 0 && (isPainted || !hasRules(definition))
                              ? Vec2{std::fmod(foot.x, m_cell), std::fmod(foot.y, m_cell)}
                              : Vec2{};
        layer.art.offset = layer.art.offset + rest;

        TileStack stack(m_imported, std::move(layer), m_deepestStack);
        for (const Field& field : tiles) {
            Members tile(field);
            int bits = 0;
            tile.read("f", bits, 0, 3);
            const ArtCell art{m_definitions.tileNumber(uid, tile.require("src").point()),
                              flipBits(bits % 2 == 1, bits >= 2)};
            const Vec2 corner = tile.require("px").point() + ldtkTileShift(pivot, gridSize, tileSize, art.flips) - rest;
            Decal decal{.box = Box::between({}, Pixel{tileSize, tileSize}.corner()).at(corner), .tile = art.packed()};
            tile.read("a", decal.opacity, 0, 1);
            stack.add(decal);
        }
        stack.finish();
    }

    void readEntities(Members& members, ImportedLayer layer)
    {
        layer.kind = ImportedLayer::Kind::Objects;
        const Vec2 offset = std::exchange(layer.art.offset, {});
        for (const Field& entity : members.elements("entityInstances", limits::kEntities)) {
            ImportedObject object = readLdtkEntity(entity, offset, m_definitions, m_imported);
            if (object.sourceId.empty())
                object.sourceId = concat(layer.sourceId, "/", layer.objects.size());
            if (ldtkGridSize(members) != m_cell && hasLdtkPoint(entity))
                m_imported.warn(concat("The points in the fields of ", inQuotes(object.type), " count cells of ",
                                       ldtkGridSize(members), " pixels, not of ", m_cell, "."));
            layer.objects.push_back(std::move(object));
        }
        m_imported.layers.push_back(std::move(layer));
    }

    LdtkDefinitions& m_definitions;
    ImportedMap& m_imported;
    int m_cell = 16;
    int m_deepestStack = 1; ///< how many of our layers one of LDtk's may become
    std::vector<int> m_unusedTilesets;
    std::vector<RuledLayer> m_ruledLayers;
};

} // namespace

Grid readLdtkIntGrid(Members& layer)
{
    const Cell size{layer.require("__cWid").integer(0, limits::kCellsPerSide),
                    layer.require("__cHei").integer(0, limits::kCellsPerSide)};
    // Before version 0.8 it was a list of the filled cells, whose values counted from 0.
    if (const auto old = layer.find("intGrid"); old && !layer.find("intGridCsv")) {
        Grid grid(size.col, size.row);
        for (const Field& element : old->elements()) {
            Members cell(element);
            const int index = cell.require("coordId").integer(0, size.col * size.row - 1);
            grid.set({index % size.col, index / size.col}, cell.require("v").integer(-1, INT32_MAX - 1) + 1);
        }
        return grid;
    }
    const std::string cells = readPackedCells(layer.require("intGridCsv"), size);
    Grid grid;
    for (std::vector<std::int32_t> row(size.col); grid.rows() < size.row; grid.appendRow(row)) {
        for (int col = 0; col < size.col; ++col)
            row[col] = packedCellAt(cells, static_cast<std::size_t>(grid.rows()) * size.col + col);
    }
    return grid;
}

Vec2 ldtkTileShift(Vec2 pivot, int gridSize, int tileSize, std::uint32_t flips)
{
    // A flip mirrors the picture within its cell.
    return Vec2{(flips & ArtCell::kFlipX) != 0 ? 1 - pivot.x : pivot.x,
                (flips & ArtCell::kFlipY) != 0 ? 1 - pivot.y : pivot.y}
           * (gridSize - tileSize);
}

void readLdtkLevel(const Field& level, LdtkDefinitions& definitions, ImportedMap& imported)
{
    LdtkLevelReader(definitions, imported).read(level);
}

} // namespace tilestep
