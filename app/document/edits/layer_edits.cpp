#include "layer_edits.h"

#include "entity_edits.h"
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
    int moved = layer;
    changeArt(level, [&](Level& changed) {
        std::vector<ArtLayer>& layers = changed.layers.edit();
        const int neighbour = layer + direction;
        if (neighbour >= 0 && neighbour < std::ssize(layers) && layers[neighbour].front == layers[layer].front) {
            std::swap(layers[layer], layers[neighbour]);
            moved = neighbour;
        } else {
            layers[layer].front = direction > 0;
        }
    });
    return moved;
}

int moveAmongGroups(Level& level, LayerRun run, const std::string& group, int direction)
{
    std::vector<ArtLayer>& layers = level.layers.edit();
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
    for (int layer = edge; run.holds(layer); layer -= direction)
        moved = moveLayer(level, layer, direction) - layer;
    return run.last + moved;
}

std::string renamedGroup(const std::string& path, const std::string& group, const std::string& name)
{
    return joinedGroups(joinedGroups(parentOfGroup(group), name), path.substr(group.size()));
}

void removeLayer(Level& level, int layer)
{
    changeArt(level, [&](Level& changed) {
        std::vector<ArtLayer>& layers = changed.layers.edit();
        layers.erase(layers.begin() + layer);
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
