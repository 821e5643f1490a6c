#include "layer_edits.h"

#include "entity_edits.h"
#include "formats/tiling/rule_painting.h"
#include "layer_painter.h"

namespace tilestep {
namespace {

int nextFreeNumber(const Level& level)
{
    int number = 1;
    for (const Tileset& tileset : *level.tilesets)
        number = std::max(number, tileset.firstNumber + tileset.tileCount);
    return number;
}

/// Gives each cell that shows a tile of `tileset` the number that `renumber` returns for its index, or 0 for none.
void renumberCells(Level& level, const Tileset& tileset, const std::function<int(int)>& renumber)
{
    for (ArtLayer& layer : level.layers.edit()) {
        for (const Cell cell : layer.cells.range()) {
            const ArtCell art = ArtCell::unpack(layer.cells.at(cell));
            if (!tileset.holds(art.number))
                continue;
            const int number = renumber(art.number - tileset.firstNumber);
            layer.cells.set(cell, number == 0 ? 0 : ArtCell{number, art.flips}.packed());
        }
        std::vector<Decal> kept;
        for (Decal decal : *layer.decals) {
            const ArtCell art = ArtCell::unpack(decal.tile);
            const int number = tileset.holds(art.number) ? renumber(art.number - tileset.firstNumber) : art.number;
            decal.tile = ArtCell{number, art.flips}.packed();
            if (number != 0 || art.number == 0)
                kept.push_back(std::move(decal));
        }
        layer.decals = std::move(kept);
    }
}

void moveRuleToSheet(TileRule& rule, const std::string& sheet, const std::function<int(int)>& renumber)
{
    rule.sheet = sheet;
    for (const int index : std::exchange(rule.stopsOn, {}))
        rule.stopsOn.insert(renumber(index));
    for (TileBlock& block : rule.tiles) {
        for (auto& row : block) {
            for (std::optional<std::int32_t>& tile : row) {
                if (tile)
                    tile = ArtCell{renumber(ArtCell::unpack(*tile).number), ArtCell::unpack(*tile).flips}.packed();
            }
        }
    }
}

std::string parentOfGroup(const std::string& path)
{
    const std::size_t slash = path.rfind('/');
    return slash == std::string::npos ? "" : path.substr(0, slash);
}

std::string joinedGroups(const std::string& outer, std::string inner)
{
    inner.erase(0, inner.find_first_not_of('/'));
    return outer.empty() || inner.empty() ? outer + inner : outer + '/' + inner;
}

} // namespace

Level blankLevel(Cell size, int tileSize, const std::string& controller, const Rules& rules)
{
    Level level{.map = TileMap(Grid(size.col, size.row), tileSize, tileSize, {1}, {{1, Tile{.name = "wall"}}})};
    level.entities = std::vector{presetEntity(level, controller, {std::min(2, size.col - 1), size.row / 2}, rules)};
    return level;
}

std::optional<int> addLayer(Level& level, int below, std::string name, bool collides)
{
    if (level.layers->size() >= limits::kLayers)
        return std::nullopt;
    if (const auto ruled = ruleLayerOf(level, below))
        below = endOfOverflow(level, *ruled) - 1;
    std::vector<ArtLayer>& layers = level.layers.edit();
    const bool front = below != kCollisionLayer && layers[below].front;
    const auto place =
        below != kCollisionLayer ? layers.begin() + below + 1 : std::ranges::find(layers, true, &ArtLayer::front);
    const auto added = layers.insert(place, {.name = std::move(name),
                                             .front = front,
                                             .collides = collides,
                                             .cells = Grid(level.map.cols(), level.map.rows()),
                                             .group = below != kCollisionLayer ? layers[below].group : ""});
    return static_cast<int>(added - layers.begin());
}

int moveLayer(Level& level, int layer, int direction)
{
    // A layer that has rules goes with its overflow.
    const auto spanOf = [&](int index) {
        const int first = ruleLayerOf(level, index).value_or(index);
        return std::pair(first, endOfOverflow(level, first));
    };
    const std::pair own = spanOf(layer);
    const int neighbour = direction > 0 ? own.second : own.first - 1;
    const bool passes = neighbour >= 0 && neighbour < std::ssize(*level.layers)
                        && (*level.layers)[neighbour].front == (*level.layers)[layer].front;
    const std::pair other = passes ? spanOf(neighbour) : std::pair(own.first, own.first);
    changeArt(level, [&](Level& changed) {
        const auto layers = changed.layers.edit().begin();
        if (passes)
            std::rotate(layers + std::min(own.first, other.first), layers + std::max(own.first, other.first),
                        layers + std::max(own.second, other.second));
        else
            std::for_each(layers + own.first, layers + own.second, [&](ArtLayer& art) { art.front = direction > 0; });
    });
    return layer + direction * (other.second - other.first);
}

void renameLayer(Level& level, int layer, const std::string& name)
{
    const std::string old = std::exchange(level.layers.edit()[layer].name, name);
    for (ArtLayer& other : level.layers.edit()) {
        if (other.rules && !old.empty() && (*other.rules)->yieldsTo == old)
            other.rules->edit().yieldsTo = name;
    }
}

int moveAmongGroups(Level& level, LayerRun run, const std::string& group, int direction)
{
    std::vector<ArtLayer>& layers = level.layers.edit();
    run.last = endOfOverflow(level, run.last) - 1;
    const int edge = direction > 0 ? run.last : run.first;
    const bool hasNeighbour = edge + direction >= 0 && edge + direction < std::ssize(layers)
                              && layers[edge + direction].front == layers[edge].front;
    const std::string around = group.empty() ? layers[edge].group : parentOfGroup(group);
    const std::string beside = hasNeighbour ? layers[edge + direction].group : "";
    if (beside != around) {
        // It enters the group beside it, or leaves its own, one level at a time.
        const bool enters = around.empty() || beside.starts_with(around + '/');
        const std::string next = enters ? beside.substr(0, beside.find('/', around.size() + 1)) : parentOfGroup(around);
        for (int layer = run.first; layer <= run.last; ++layer)
            layers[layer].group = joinedGroups(next, layers[layer].group.substr(around.size()));
        return run.last;
    }
    int moved = 0;
    for (int layer = edge; run.holds(layer);) {
        const int first = ruleLayerOf(level, layer).value_or(layer);
        layer = direction > 0 ? first - 1 : endOfOverflow(level, first);
        moved = moveLayer(level, first, direction) - first;
    }
    return run.last + moved;
}

std::string renamedGroup(const std::string& path, const std::string& group, const std::string& name)
{
    return joinedGroups(joinedGroups(parentOfGroup(group), name), path.substr(group.size()));
}

void removeLayer(Level& level, int layer)
{
    const int end = endOfOverflow(level, layer);
    changeArt(level, [&](Level& changed) {
        std::vector<ArtLayer>& layers = changed.layers.edit();
        layers.erase(layers.begin() + layer, layers.begin() + end);
    });
}

int addTileset(Level& level, Tileset tileset)
{
    tileset.firstNumber = nextFreeNumber(level);
    level.tilesets.edit().push_back(std::move(tileset));
    return static_cast<int>(level.tilesets->size()) - 1;
}

void recutTileset(Level& level, int index, Tileset recut)
{
    const Tileset old = (*level.tilesets)[index];
    const auto newIndex = [&](int oldIndex) -> std::optional<int> {
        const std::int64_t place = std::int64_t{oldIndex} / old.columns * recut.columns + oldIndex % old.columns;
        return oldIndex % old.columns < recut.columns && place < recut.tileCount
                   ? std::optional(static_cast<int>(place))
                   : std::nullopt;
    };
    const bool isLast = old.firstNumber + old.tileCount == nextFreeNumber(level);
    recut.firstNumber = recut.tileCount <= old.tileCount || isLast ? old.firstNumber : nextFreeNumber(level);
    recut.tiles.clear();
    for (auto [oldIndex, tile] : old.tiles) {
        for (AnimationFrame& frame : tile.animation)
            frame.tile = newIndex(frame.tile).value_or(0);
        if (const auto place = newIndex(oldIndex))
            recut.tiles[*place] = tile;
    }
    for (Terrain& terrain : recut.terrains) {
        std::erase_if(terrain.tiles, [&](const auto& entry) { return !newIndex(entry.second); });
        for (auto& [arrangement, tile] : terrain.tiles)
            tile = *newIndex(tile);
    }
    // A tile that is gone gets an index that the sheet lacks, so that its rule shows as broken.
    const auto indexInRule = [&](int was) { return newIndex(was).value_or(std::max(was, recut.tileCount)); };
    changeTileRules(level, [&](TileRule& rule) {
        if (rule.sheet == old.name)
            moveRuleToSheet(rule, recut.name, indexInRule);
    });
    changeArt(level, [&](Level& changed) {
        renumberCells(changed, old,
                      [&](int oldIndex) { return newIndex(oldIndex) ? recut.firstNumber + *newIndex(oldIndex) : 0; });
        changed.tilesets.edit()[index] = recut;
    });
}

void removeTileset(Level& level, int index)
{
    changeArt(level, [&](Level& changed) {
        std::vector<Tileset>& tilesets = changed.tilesets.edit();
        renumberCells(changed, tilesets[index], [](int) { return 0; });
        tilesets.erase(tilesets.begin() + index);
    });
}

} // namespace tilestep
