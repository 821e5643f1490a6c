#include "rule_painting.h"

#include "rule_matcher.h"
#include "rule_painter.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// Settled by the rules alone, so that a stroke never adds a layer.
int layersNeededBy(const TileRules& rules)
{
    constexpr int kMostLayers = 4;
    int count = 1;
    for (const TileRuleGroup& group : rules.groups) {
        for (const TileRule& rule : group.rules) {
            const bool spills = rule.offset != Vec2{} || std::ranges::any_of(rule.tiles, [](const TileBlock& block) {
                                    return block.size() > 1 || (block.size() == 1 && block[0].size() > 1);
                                });
            count += (spills ? 1 : 0) + (rule.stops ? 0 : 1);
        }
    }
    return std::min(count, kMostLayers);
}

/// An overflow layer is named, placed and drawn as the layer is that it belongs to.
void dressOverflow(Level& level, int layer)
{
    for (int index = layer + 1; index < endOfOverflow(level, layer); ++index) {
        ArtLayer dressed = (*level.layers)[layer];
        const ArtLayer& own = (*level.layers)[index];
        dressed.name += concat(" (", index - layer + 1, ")");
        dressed.rules.reset();
        dressed.isOverflow = true;
        std::tie(dressed.cells, dressed.decals, dressed.unknown) = std::tie(own.cells, own.decals, own.unknown);
        if (dressed != own)
            level.layers.edit()[index] = std::move(dressed);
    }
}

bool cutsSheetsAlike(const Level& before, const Level& after, const TileRules& rules)
{
    const auto cutOf = [](const Tileset* sheet) {
        return sheet ? std::optional(std::tuple(sheet->firstNumber, sheet->tileCount, sheet->tileWidth,
                                                sheet->tileHeight, sheet->fitsCells, sheet->offset))
                     : std::nullopt;
    };
    return &*before.tilesets == &*after.tilesets || std::ranges::all_of(rules.groups, [&](const TileRuleGroup& group) {
        return std::ranges::all_of(group.rules, [&](const TileRule& rule) {
            return cutOf(sheetNamed(before, rule.sheet)) == cutOf(sheetNamed(after, rule.sheet));
        });
    });
}

/// Whether a cell that keeps its id has become ground or stopped being that, and some rule asks.
bool changesGround(const TileMap& before, const TileMap& after, const TileRules& rules)
{
    const auto asks = [](const TileRuleGroup& group) {
        return std::ranges::any_of(group.rules, [](const TileRule& rule) {
            return std::ranges::count(rule.pattern, CellTest::Kind::Solid, &CellTest::kind) > 0;
        });
    };
    std::vector<TileId> changed;
    std::ranges::set_symmetric_difference(groundIds(before), groundIds(after), std::back_inserter(changed));
    return !changed.empty() && std::ranges::any_of(rules.groups, asks)
           && std::ranges::any_of(before.grid().distinctValues(),
                                  [&](TileId id) { return std::ranges::binary_search(changed, id); });
}

const Grid* cellsYieldedTo(const Level& level, const TileRules& rules)
{
    const auto found = std::ranges::find(*level.layers, rules.yieldsTo, &ArtLayer::name);
    return rules.yieldsTo.empty() || found == level.layers->end() ? nullptr : &found->cells;
}

using ChunkRow = std::array<std::int32_t, Grid::kChunkSide>;

/// From `first`, which is in a chunk's first column. What the grid lacks is 0.
ChunkRow chunkRowOf(const Grid& grid, Cell first)
{
    ChunkRow values{};
    if (first.row < grid.rows())
        grid.visitRow(first, first.col + static_cast<int>(values.size()) - 1,
                      [&](Cell, auto part) { std::ranges::copy(part, values.begin()); });
    return values;
}

/// For each chunk in which cells differ, adds the range around those.
void addChangedRanges(const Grid& before, const Grid& after, std::vector<CellRange>& ranges)
{
    for (const CellRange& chunk : after.chunksNotSharedWith(before)) {
        CellRange changed{chunk.last + Cell{1, 1}, chunk.first - Cell{1, 1}};
        for (int row = chunk.first.row; row <= chunk.last.row; ++row) {
            const ChunkRow was = chunkRowOf(before, {chunk.first.col, row});
            const ChunkRow is = chunkRowOf(after, {chunk.first.col, row});
            if (was == is)
                continue;
            for (int col = chunk.first.col; col <= chunk.last.col; ++col) {
                if (was[col - chunk.first.col] != is[col - chunk.first.col])
                    changed = {{std::min(changed.first.col, col), std::min(changed.first.row, row)},
                               {std::max(changed.last.col, col), row}};
            }
        }
        if (!changed.empty())
            ranges.push_back(changed);
    }
}

void followLayer(const Level& before, Level& after, int layer)
{
    const ArtLayer now = (*after.layers)[layer];
    const TileRules& rules = **now.rules;
    const auto was = std::ranges::find(*before.layers, now.rules, &ArtLayer::rules);
    const Grid* yielded = cellsYieldedTo(before, rules);
    const Grid* yields = cellsYieldedTo(after, rules);
    if (was == before.layers->end() || before.map.range() != after.map.range()
        || before.map.tileSize() != after.map.tileSize() || (yielded == nullptr) != (yields == nullptr)
        || !cutsSheetsAlike(before, after, rules) || changesGround(before.map, after.map, rules))
        return retileLayer(after, layer);

    std::vector<CellRange> changed;
    addChangedRanges(before.map.grid(), after.map.grid(), changed);
    if (yielded && yields)
        addChangedRanges(*yielded, *yields, changed);
    // Its tiles follow the collision, so they cannot also make it.
    if (now.collides)
        after.layers.edit()[layer].collides = false;
    dressOverflow(after, layer);
    if (!changed.empty())
        paintByRules(after, layer, endOfOverflow(after, layer), changed);
}

} // namespace

std::optional<int> ruleLayerOf(const Level& level, int layer)
{
    while (layer >= 0 && (*level.layers)[layer].isOverflow)
        --layer;
    return layer >= 0 && (*level.layers)[layer].rules ? std::optional(layer) : std::nullopt;
}

int endOfOverflow(const Level& level, int layer)
{
    const std::vector<ArtLayer>& layers = *level.layers;
    int end = layer + 1;
    while (layers[layer].rules && end < std::ssize(layers) && layers[end].isOverflow)
        ++end;
    return end;
}

void retileLayer(Level& level, int layer)
{
    const int depth = endOfOverflow(level, layer) - layer;
    std::vector<ArtLayer>& layers = level.layers.edit();
    const int spare = std::max(limits::kLayers - static_cast<int>(layers.size()), 0);
    const int wanted = std::min(layersNeededBy(**layers[layer].rules), depth + spare);
    if (const auto end = layers.begin() + layer + depth; wanted < depth)
        layers.erase(end - (depth - wanted), end);
    else
        layers.insert(end, wanted - depth, {.isOverflow = true});
    for (int index = layer; index < layer + wanted; ++index) {
        layers[index].cells = Grid(level.map.cols(), level.map.rows());
        layers[index].decals = {};
        layers[index].collides = false;
    }
    dressOverflow(level, layer);
    paintByRules(level, layer, layer + wanted, {level.map.range()});
}

void retileLevel(Level& level)
{
    for (int layer = 0; layer < std::ssize(*level.layers); ++layer) {
        if ((*level.layers)[layer].rules)
            retileLayer(level, layer);
    }
}

void followTileRules(const Level& before, Level& after)
{
    for (int layer = 0; layer < std::ssize(*after.layers); ++layer) {
        if ((*after.layers)[layer].rules)
            followLayer(before, after, layer);
    }
}

void changeTileRules(Level& level, const std::function<void(TileRule&)>& change)
{
    for (std::size_t layer = 0; layer < level.layers->size(); ++layer) {
        const auto old = (*level.layers)[layer].rules;
        if (!old)
            continue;
        TileRules rules = **old;
        for (TileRuleGroup& group : rules.groups)
            std::ranges::for_each(group.rules, change);
        if (rules != **old)
            level.layers.edit()[layer].rules = std::move(rules);
    }
}

TileRules withRenumberedIds(TileRules rules, const std::function<TileId(TileId)>& renumber)
{
    const auto renumberAll = [&](std::set<TileId>& ids) {
        for (const TileId id : std::exchange(ids, {}))
            ids.insert(renumber(id));
    };
    renumberAll(rules.ignored);
    for (auto& [name, ids] : rules.sets)
        renumberAll(ids);
    for (TileRuleGroup& group : rules.groups) {
        for (TileRule& rule : group.rules) {
            if (rule.outside)
                rule.outside = renumber(*rule.outside);
            for (CellTest& test : rule.pattern)
                test.id = test.kind == CellTest::Kind::Id ? renumber(test.id) : test.id;
        }
    }
    return rules;
}

} // namespace tilestep
