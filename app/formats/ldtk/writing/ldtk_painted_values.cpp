#include "formats/ldtk/ldtk_reader.h"
#include "ldtk_edit.h"
#include "ldtk_records.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// An IntGrid layer, and the ids that its values were given.
struct LdtkValueLayer {
    JsonNode* node = nullptr;
    LdtkLayerGrid grid;
    Grid values;
    std::map<int, TileId> ids;
    bool isChanged = false;
};

class LdtkValuePainter {
public:
    explicit LdtkValuePainter(LdtkEdit& edit)
        : m_edit(edit), m_before(edit.changes.before.map), m_after(edit.changes.after.map)
    {
        const std::vector<JsonNode*> layers = edit.layers();
        for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
            if ((*layer)->textOf("__type") == "IntGrid")
                addLayer(**layer);
        }
    }

    void paint(Cell cell, bool followsFromTiles)
    {
        const TileId id = m_after.at(cell);
        auto target = valueWhose([&](TileId known) { return known == id; });
        if (!target && collides(m_after, id)) {
            if (followsFromTiles)
                return;
            target = valueWhose([&](TileId known) { return collidesAlike(m_before, known, m_after, id); });
        }
        if (id != 0 && !target && !followsFromTiles) {
            m_edit.lost.insert("collision cells that no IntGrid value stands for");
            return;
        }
        // The layers lie over one another, so whatever else would show or collide in this cell has to go.
        const TileId old = m_before.at(cell);
        for (LdtkValueLayer& layer : m_layers) {
            for (const Cell own : cellsUnder(layer, cell)) {
                const auto there = layer.ids.find(layer.values.at(own));
                if (target && target->first == &layer)
                    set(layer, own, target->second);
                else if (there != layer.ids.end() && (there->second == old || collides(m_before, there->second)))
                    set(layer, own, 0);
            }
        }
        if (old != 0 && !followsFromTiles && !valueWhose([&](TileId known) { return known == old; })
            && !collidesAlike(m_before, old, m_after, id))
            m_edit.lost.insert("changes to collision that comes from tiles or entities");
    }

    void finish()
    {
        for (const LdtkValueLayer& layer : m_layers) {
            if (layer.isChanged)
                setLdtkValues(*layer.node, layer.values);
        }
    }

    [[nodiscard]] const std::vector<LdtkValueLayer>& layers() const { return m_layers; }

private:
    static bool collides(const TileMap& map, TileId id) { return !collidesAlike(map, id, TileMap(), 0); }

    /// The import offered each value as a source, in this order. In a project that Tilestep wrote it offered none, and
    /// a value is its id.
    void addLayer(JsonNode& node)
    {
        LdtkValueLayer layer{&node, LdtkLayerGrid(node), ldtkValuesIn(node)};
        const JsonNode* found = m_edit.definition("layers", node.numberOf("layerDefUid", -1));
        const Value definition = found ? found->value() : Object{};
        std::map<int, ImportedValue> values = ldtkValuesOf(Members(Field(definition)));
        for (const std::int32_t number : layer.values.distinctValues())
            values.try_emplace(number);
        values.erase(0);
        const std::vector<CollisionSource>& sources = m_edit.source.opened.sources;
        const std::string name = node.textOf("__identifier");
        for (const auto& [number, value] : values) {
            std::string key = concat("value:", name, "/", value.name.empty() ? concat(number) : value.name);
            if (const int count = ++m_keyCounts[key]; count > 1)
                key += concat(" #", count);
            if (const auto source = std::ranges::find(sources, key, &CollisionSource::key); source != sources.end())
                layer.ids[number] = source->id.value_or(0);
            else if (name == kLdtkCollisionLayer)
                layer.ids[number] = number;
        }
        m_layers.push_back(std::move(layer));
    }

    /// A value whose id `fits`, from the finest layer that has one.
    template <typename Fits>
    std::optional<std::pair<const LdtkValueLayer*, int>> valueWhose(Fits fits) const
    {
        std::optional<std::pair<const LdtkValueLayer*, int>> best;
        for (const LdtkValueLayer& layer : m_layers) {
            for (const auto& [number, id] : layer.ids) {
                if (id != 0 && fits(id) && (!best || layer.grid.gridSize < best->first->grid.gridSize))
                    best = {&layer, number};
            }
        }
        return best;
    }

    /// Those of a layer's cells that are in one of ours, or else the one that its centre is in.
    [[nodiscard]] CellRange cellsUnder(const LdtkValueLayer& layer, Cell cell) const
    {
        const Vec2 size = m_edit.cellSize;
        const Vec2 corner{cell.col * size.x, cell.row * size.y};
        const Vec2 inset =
            Vec2{std::min<double>(layer.grid.gridSize, size.x), std::min<double>(layer.grid.gridSize, size.y)} / 2;
        return CellRange{layer.grid.cellAt(corner + inset), layer.grid.cellAt(corner + size - inset)}.clippedTo(
            layer.values.range());
    }

    void set(LdtkValueLayer& layer, Cell cell, int value)
    {
        if (layer.values.at(cell) == value)
            return;
        layer.values.set(cell, value);
        layer.isChanged = true;
        m_edit.paintedCells[layer.node->numberOf("layerDefUid")].insert(cell);
        if (layer.grid.gridSize > m_edit.cellSize.x)
            m_edit.warnings.insert(
                concat("The cells of ", inQuotes(layer.node->textOf("__identifier")),
                       " are larger than the level's, and each that was painted changed as a whole."));
    }

    LdtkEdit& m_edit;
    const TileMap& m_before;
    const TileMap& m_after;
    std::vector<LdtkValueLayer> m_layers; ///< bottom to top
    std::map<std::string, int> m_keyCounts;
};

} // namespace

std::map<JsonNode*, std::map<int, TileId>> ldtkIdsOfValues(LdtkEdit& edit)
{
    std::map<JsonNode*, std::map<int, TileId>> ids;
    const LdtkValuePainter painter(edit);
    for (const LdtkValueLayer& layer : painter.layers())
        ids[layer.node] = layer.ids;
    return ids;
}

void paintLdtkValues(LdtkEdit& edit, const std::set<Cell>& paintedByTiles)
{
    const std::vector<Cell> changed = changedCells(edit.changes.before.map.grid(), edit.changes.after.map.grid());
    if (changed.empty())
        return;
    LdtkValuePainter painter(edit);
    for (const Cell cell : changed)
        painter.paint(cell, paintedByTiles.contains(cell));
    painter.finish();
}

} // namespace tilestep
