#include "formats/ldtk/ldtk_reader.h"
#include "formats/references.h"
#include "formats/sheet_image.h"
#include "ldtk_edit.h"
#include "ldtk_records.h"

namespace tilestep {
namespace {

/// Changes the list of one Tiles layer, which may stand for several art layers, one above the other.
class LdtkTilePainter {
public:
    LdtkTilePainter(LdtkEdit& edit, JsonNode& layer, JsonNode& sheet)
        : m_edit(edit), m_uid(layer.numberOf("layerDefUid")), m_grid(layer),
          m_list(layer.find("gridTiles") ? *layer.find("gridTiles") : layer.set("gridTiles", Array())),
          m_sheet(*sheet.value().as<Object>()),
          m_image(referencedPath(edit.projectPath, sheet.textOf("relPath")).toStdString()),
          m_tileSize(floorToInt(sheet.numberOf("tileGridSize")))
    {
        if (JsonNode* definition = edit.definition("layers", layer.numberOf("layerDefUid", -1)))
            m_pivot = {definition->numberOf("tilePivotX"), definition->numberOf("tilePivotY")};
        for (auto tile = m_list.parts().begin(); tile != m_list.parts().end(); ++tile)
            m_stacks[keyOf(tile->pointOf("px"))].push_back(tile);
    }

    /// `height` counts the tiles that are under this one in its cell. Returns what the two pictures cover.
    Box paint(Cell cell, Vec2 layerOffset, std::int32_t before, std::int32_t after, std::size_t height)
    {
        const Vec2 foot{cell.col * m_edit.cellSize.x, (cell.row + 1) * m_edit.cellSize.y};
        const Box picture = Box{foot.x, foot.y - m_tileSize, 1.0 * m_tileSize, 1.0 * m_tileSize}.moved(layerOffset);
        const auto old = recordOf(m_edit.changes.before, before, picture);
        const auto fresh = recordOf(m_edit.changes.after, after, picture);
        if (after != 0 && !fresh)
            return picture;
        m_edit.paintedCells[m_uid].insert(m_grid.cellAt(picture.position()));
        if (old)
            remove(*old, height);
        if (fresh)
            insert(*fresh, height);
        return picture;
    }

private:
    using Entry = std::list<JsonNode>::iterator;

    /// In the order of rows, as LDtk lists its tiles.
    static std::pair<double, double> keyOf(Vec2 px) { return {px.y, px.x}; }

    /// Absent for an empty cell, and for a tile that the layer cannot hold.
    std::optional<Object> recordOf(const Level& level, std::int32_t packed, const Box& picture)
    {
        const ArtCell art = ArtCell::unpack(packed);
        const Tileset* tileset = level.tilesetOf(art.number);
        if (art.number == 0)
            return std::nullopt;
        const int index = tileset ? art.number - tileset->firstNumber : 0;
        const SheetTile* own =
            tileset && tileset->tile(index) && tileset->tile(index)->rect ? tileset->tile(index) : nullptr;
        const Vec2 corner = picture.position() - ldtkTileShift(m_pivot, m_grid.gridSize, m_tileSize, art.flips);
        const Cell cell = m_grid.cellAt(corner);
        const char* lost = nullptr;
        if (!tileset || (own ? own->image : tileset->image) != m_image || (!own && tileset->tileWidth != m_tileSize))
            lost = "tiles from another sheet than their layer's";
        else if ((art.flips & ArtCell::kFlipDiagonal) != 0)
            lost = "tiles that are turned";
        else if (!m_grid.range().contains(cell)
                 || Pixel{cell.col, cell.row}.corner() * m_grid.gridSize + m_grid.offset != corner)
            lost = "tiles that are off their layer's grid";
        if (lost) {
            m_edit.lost.insert(lost);
            return std::nullopt;
        }
        const QRect cut = tileRect(*tileset, index);
        return ldtkTileRecord(m_sheet, own ? own->rect->position() : Pixel{cut.x(), cut.y()}.corner(), art.flips, cell,
                              m_grid.size.col, m_grid.gridSize);
    }

    /// Leaves in `height` where the tile was in its stack, so that another takes the same place.
    void remove(const Object& record, std::size_t& height)
    {
        const auto stack = m_stacks.find(keyOf(*record.find("px")->asPoint()));
        if (stack == m_stacks.end())
            return;
        std::optional<std::size_t> found;
        for (std::size_t index = 0; index < stack->second.size() && (!found || index <= height); ++index) {
            JsonNode& tile = *stack->second[index];
            if (tile.valueOf("src") == *record.find("src") && *record.find("f") == tile.numberOf("f"))
                found = index;
        }
        if (!found)
            return;
        height = *found;
        m_list.parts().erase(stack->second[height]);
        stack->second.erase(stack->second.begin() + static_cast<std::ptrdiff_t>(height));
        if (stack->second.empty())
            m_stacks.erase(stack);
    }

    void insert(const Object& record, std::size_t height)
    {
        const auto key = keyOf(*record.find("px")->asPoint());
        const auto next = m_stacks.upper_bound(key);
        std::vector<Entry>& stack = m_stacks[key];
        height = std::min(height, stack.size());
        auto before = next == m_stacks.end() ? m_list.parts().end() : next->second.front();
        if (!stack.empty())
            before = height < stack.size() ? stack[height] : std::next(stack.back());
        m_list.insert(before, record);
        stack.insert(stack.begin() + static_cast<std::ptrdiff_t>(height), std::prev(before));
    }

    LdtkEdit& m_edit;
    double m_uid;
    LdtkLayerGrid m_grid;
    JsonNode& m_list;
    Object m_sheet;
    std::string m_image;
    int m_tileSize;
    Vec2 m_pivot;
    std::map<std::pair<double, double>, std::vector<Entry>> m_stacks;
};

/// The index of the layer in the file, and the height of this part of it.
std::pair<std::size_t, std::size_t> ldtkLayerOfSourceId(const std::string& id)
{
    const QStringList parts = toQt(id).split('/');
    return {parts.front().toUInt(), parts.value(1).toUInt()};
}

JsonNode* ldtkSheetOfLayer(const LdtkEdit& edit, JsonNode& layer)
{
    JsonNode* definition = edit.definition("layers", layer.numberOf("layerDefUid", -1));
    const double usual = definition ? definition->numberOf("tilesetDefUid", -1) : -1;
    return edit.definition("tilesets", layer.numberOf("__tilesetDefUid", layer.numberOf("overrideTilesetUid", usual)));
}

void noteLostLdtkLayerSettings(LdtkEdit& edit)
{
    std::vector<const ArtLayer*> order;
    bool followsAutoLayer = false;
    for (const SourceChange<ArtLayer>& change : edit.changes.layers) {
        // An auto-layer's overflow is part of it.
        if (change.after ? change.after->isOverflow && followsAutoLayer : change.before->isOverflow)
            continue;
        followsAutoLayer = change.before && change.before->rules;
        if (change.isNew() || !change.after) {
            edit.lost.insert(change.after ? "new art layers (all of a project's levels have the same)"
                                          : "the removal of layers (painted ones were emptied)");
            continue;
        }
        const ArtLayer& old = *change.before;
        const ArtLayer& now = *change.after;
        order.push_back(&old);
        if (std::tie(old.name, old.opacity, old.offset, old.tint, old.front, old.parallax, old.group)
            != std::tie(now.name, now.opacity, now.offset, now.tint, now.front, now.parallax, now.group))
            edit.lost.insert("the names and looks of layers (all of a project's levels share them)");
        if (!(old.rules && now.rules) && *old.decals != *now.decals)
            edit.lost.insert("changes to pictures that keep to no cell");
    }
    if (!std::ranges::is_sorted(order))
        edit.lost.insert("the order of layers");
    if (*edit.changes.before.tilesets != *edit.changes.after.tilesets)
        edit.lost.insert("changes to tilesets");
}

} // namespace

std::set<Cell> paintLdtkTiles(LdtkEdit& edit)
{
    noteLostLdtkLayerSettings(edit);
    const std::vector<JsonNode*> layers = edit.layers();
    const TileMap layout(Grid(), floorToInt(edit.cellSize.x), floorToInt(edit.cellSize.y));
    std::set<Cell> covered;
    std::map<std::size_t, LdtkTilePainter> painters;
    for (const SourceChange<ArtLayer>& change : edit.changes.layers) {
        if (change.isNew() || change.sourceId.empty())
            continue;
        const auto [index, height] = ldtkLayerOfSourceId(change.sourceId);
        JsonNode& layer = *layers.at(index);
        const ArtLayer& old = *change.before;
        if (change.after && change.after->visible != old.visible && height == 0)
            layer.set("visible", change.after->visible);
        if (old.isOverflow || (old.rules && change.after && change.after->rules))
            continue;
        const Grid cells = change.after ? change.after->cells : Grid(old.cells.cols(), old.cells.rows());
        const std::vector<Cell> changed = changedCells(old.cells, cells);
        JsonNode* sheet =
            changed.empty() || layer.textOf("__type") != "Tiles" ? nullptr : ldtkSheetOfLayer(edit, layer);
        if (!sheet) {
            if (!changed.empty())
                edit.lost.insert("tiles painted on auto-layers (their rules decide those)");
            continue;
        }
        LdtkTilePainter& painter = painters.try_emplace(index, edit, layer, *sheet).first->second;
        for (const Cell cell : changed) {
            const Box picture = painter.paint(cell, old.offset, old.cells.at(cell), cells.at(cell), height);
            if (!old.collides)
                continue;
            for (const Cell under : layout.cellsUnder(picture).clippedTo(edit.changes.after.map.range()))
                covered.insert(under);
        }
    }
    return covered;
}

} // namespace tilestep
