// Paints the auto-layers of a project from its own values and rules, as they stand after the other changes.

#include "formats/ldtk/ldtk_reader.h"
#include "formats/sheet_image.h"
#include "ldtk_edit.h"
#include "ldtk_rule_records.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// An object with only these members, so that the long lists of a level or a layer are not parsed.
Value someLdtkMembers(JsonNode& node, std::initializer_list<const char*> keys)
{
    Object object;
    for (const char* key : keys)
        object.append(key, node.valueOf(key));
    return object;
}

JsonNode* ldtkLayerIn(JsonNode& level, double definitionUid)
{
    for (JsonNode* layer : level.partsOf("layerInstances")) {
        if (layer->valueOf("layerDefUid") == definitionUid)
            return layer;
    }
    return nullptr;
}

/// With every tile that LDtk counts, so that an index is a tile's id.
Tileset wholeLdtkSheet(Members members)
{
    Tileset sheet{.image = "-"};
    sheet.tileWidth = sheet.tileHeight = members.require("tileGridSize").integer(1, limits::kPixelsPerSide);
    members.read("padding", sheet.margin, 0, limits::kPixelsPerSide);
    members.read("spacing", sheet.spacing, 0, limits::kPixelsPerSide);
    const auto begun = [&](const char* key) {
        const double length = members.require(key).number(0) - 2.0 * sheet.margin;
        return std::clamp(ceilToInt(length / (sheet.tileWidth + sheet.spacing)), 1, limits::kCellsPerSide);
    };
    sheet.columns = begun("pxWid");
    sheet.tileCount = sheet.columns * begun("pxHei");
    return sheet;
}

/// The rule's uid and the cell's index, from a tile's `d`.
std::optional<Pixel> originOfLdtkTile(const Value& tile)
{
    const Value* data = tile.as<Object>() ? tile.as<Object>()->find("d") : nullptr;
    const auto point = data ? data->asPoint() : std::nullopt;
    return point ? std::optional(Pixel::containing(limits::clamped(*point))) : std::nullopt;
}

/// The `fresh` tiles of the cells that are `stale`, and the `old` ones of the others.
Array mergedLdtkTiles(const Array& old, const Array& fresh, const std::set<int>& stale, const TileRules& rules)
{
    const auto isStale = [&](const Value& tile) {
        const auto origin = originOfLdtkTile(tile);
        return origin && stale.contains(origin->y);
    };
    Array tiles;
    std::ranges::remove_copy_if(old, std::back_inserter(tiles), isStale);
    std::ranges::copy_if(fresh, std::back_inserter(tiles), isStale);
    std::map<int, int> heights;
    int height = TileRules::kMostRules;
    for (const TileRuleGroup& group : rules.groups) {
        for (const TileRule& rule : group.rules)
            heights[rule.seed] = height--;
    }
    std::ranges::stable_sort(tiles, {}, [&](const Value& tile) {
        const Pixel origin = originOfLdtkTile(tile).value_or(Pixel{-1, -1});
        return std::pair(heights[origin.x], origin.y);
    });
    return tiles;
}

/// `changed` are the cells whose values or tiles were painted. Null means all.
void paintLdtkAutoLayer(JsonNode& project, JsonNode& level, JsonNode& layer, const std::set<Cell>* changed)
{
    const auto parts = ldtkAutoLayerParts(project, level, layer);
    if (!parts)
        return;
    const Value definition = parts->definition->value();
    const Value source = parts->sourceDefinition->value();
    const Value tileset = parts->tileset->value();
    const Value instance = someLdtkMembers(layer, {"seed", "optionalRules"});
    const Value fields = someLdtkMembers(level, {"fieldInstances"});
    const Members ofLayer(Field(definition, concat("the layer ", inQuotes(layer.textOf("__identifier")))));
    const LdtkRuleSheet sheet(wholeLdtkSheet(Members(Field(tileset))), Members(Field(tileset)), ofLayer);
    auto read = guarded([&] {
        return readLdtkRules(ofLayer, Members(Field(source)), Members(Field(instance)), Members(Field(fields)), sheet);
    });
    if (!read) // the import has said so
        return;
    TileRules rules = *std::move(read);

    Level values{.map = TileMap(ldtkValuesIn(*parts->source), sheet.gridSize, sheet.gridSize),
                 .tilesets = std::vector{sheet.sheet}};
    if (JsonNode* other = ldtkLayerIn(level, parts->definition->numberOf("autoTilesKilledByOtherLayerUid", -1))) {
        const LdtkLayerGrid grid(*other);
        ArtLayer painted{.name = rules.yieldsTo = "painted", .cells = Grid(grid.size.col, grid.size.row)};
        for (JsonNode* tile : other->partsOf("gridTiles")) {
            if (const Cell cell = grid.cellAt(tile->pointOf("px") + grid.offset); grid.range().contains(cell))
                painted.cells.set(cell, 1);
        }
        values.layers = std::vector{painted};
    }

    std::set<int> stale;
    CellRange cells = changed ? CellRange{*changed->begin(), *changed->begin()} : values.map.range();
    for (const Cell cell : changed ? *changed : std::set<Cell>()) {
        for (const Cell near : CellRange{cell, cell}.grown(TileRule::kLargestSide / 2).clippedTo(values.map.range())) {
            stale.insert(near.row * values.map.cols() + near.col);
            cells = {{std::min(cells.first.col, near.col), std::min(cells.first.row, near.row)},
                     {std::max(cells.last.col, near.col), std::max(cells.last.row, near.row)}};
        }
    }
    Array tiles = ldtkAutoTiles(values, rules, *tileset.as<Object>(), cells);
    const Value old = layer.valueOf("autoLayerTiles");
    const bool hadTiles = old.as<Array>() && !old.as<Array>()->empty();
    if (changed)
        tiles = mergedLdtkTiles(hadTiles ? *old.as<Array>() : Array(), tiles, stale, rules);
    JsonNode& list = layer.set("autoLayerTiles", tiles);
    if (!hadTiles && !tiles.empty())
        list.spreadOver("\n\t\t\t\t\t\t");
}

} // namespace

std::optional<LdtkAutoLayerParts> ldtkAutoLayerParts(JsonNode& project, JsonNode& level, JsonNode& layer)
{
    LdtkAutoLayerParts parts{ldtkDefinitionIn(project, "layers", layer.numberOf("layerDefUid", -1))};
    if (!parts.definition || !parts.definition->find("autoRuleGroups"))
        return std::nullopt;
    const std::string type = layer.textOf("__type");
    parts.source = type == "IntGrid"     ? &layer
                   : type == "AutoLayer" ? ldtkLayerIn(level, parts.definition->numberOf("autoSourceLayerDefUid", -1))
                                         : nullptr;
    const double usual =
        parts.definition->numberOf("tilesetDefUid", parts.definition->numberOf("autoTilesetDefUid", -1));
    parts.tileset = ldtkDefinitionIn(project, "tilesets",
                                     layer.numberOf("__tilesetDefUid", layer.numberOf("overrideTilesetUid", usual)));
    if (!parts.source || parts.source->textOf("__type") != "IntGrid" || !parts.tileset)
        return std::nullopt;
    parts.sourceDefinition = ldtkDefinitionIn(project, "layers", parts.source->numberOf("layerDefUid", -1));
    return parts.sourceDefinition ? std::optional(parts) : std::nullopt;
}

void retileLdtkLevel(JsonNode& project, JsonNode& level, std::optional<double> onlyUid)
{
    for (JsonNode* layer : level.partsOf("layerInstances")) {
        JsonNode* definition = ldtkDefinitionIn(project, "layers", layer->numberOf("layerDefUid", -1));
        if (onlyUid ? layer->valueOf("layerDefUid") == *onlyUid
                    : definition && !definition->partsOf("autoRuleGroups").empty())
            paintLdtkAutoLayer(project, level, *layer, nullptr);
    }
}

void paintLdtkAutoLayers(LdtkEdit& edit)
{
    if (edit.changes.isResized || edit.source.options.retiles)
        return retileLdtkLevel(edit.project, edit.level);
    for (JsonNode* layer : edit.paintedCells.empty() ? std::vector<JsonNode*>() : edit.layers()) {
        const auto parts = ldtkAutoLayerParts(edit.project, edit.level, *layer);
        if (!parts || parts->definition->partsOf("autoRuleGroups").empty())
            continue;
        std::set<Cell> changed = edit.paintedCells[parts->source->numberOf("layerDefUid")];
        const std::set<Cell>& over =
            edit.paintedCells[parts->definition->numberOf("autoTilesKilledByOtherLayerUid", -1)];
        changed.insert(over.begin(), over.end());
        if (!changed.empty())
            paintLdtkAutoLayer(edit.project, edit.level, *layer, &changed);
    }
}

} // namespace tilestep
