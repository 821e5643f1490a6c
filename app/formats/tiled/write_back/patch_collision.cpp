#include "tiled_patch.h"

#include <tilestep/geometry/text.h>

#include <algorithm>
#include <optional>

namespace tilestep {
namespace {

/// The id that a tile names when it is upright.
std::optional<TileId> idNamedBy(const Level& level, std::int32_t packed)
{
    const int number = ArtCell::unpack(packed).number;
    const Tileset* tileset = number == 0 ? nullptr : level.tilesetOf(number);
    const SheetTile* tile = tileset ? tileset->tile(number - tileset->firstNumber) : nullptr;
    return tile && tile->collision != 0 ? tile->collision : std::nullopt;
}

/// The topmost layer whose tile gives a cell its collision, or null.
const ArtLayer* collidingLayerAt(const Level& level, Cell cell)
{
    const auto found = std::find_if(level.layers->rbegin(), level.layers->rend(), [&](const ArtLayer& layer) {
        return layer.collides && idNamedBy(level, layer.cells.at(cell));
    });
    return found == level.layers->rend() ? nullptr : &*found;
}

/// Whether the level's art accounts for the id of a cell.
bool followsArt(const Level& level, Cell cell)
{
    const TileId id = level.map.at(cell);
    const ArtLayer* layer = collidingLayerAt(level, cell);
    if (!layer)
        return collidesAlike(level.map, id, {}, 0);
    const TileId named = *idNamedBy(level, layer->cells.at(cell));
    const Tile* tile = level.map.tile(id);
    return collidesAlike(level.map, id, level.map, named)
           || (tile && tile->turnedFrom == TurnedFrom{named, ArtCell::unpack(layer->cells.at(cell)).flips});
}

/// Finds the tile with which the map most often gives an id.
class TilesForIds {
public:
    struct Choice {
        std::ptrdiff_t layer = 0; ///< an index among the level's
        std::int32_t tile = 0;

        friend auto operator<=>(const Choice&, const Choice&) = default;
    };

    explicit TilesForIds(const Level& level) : m_level(level)
    {
        // The first cell of each kind stands for the others.
        std::map<std::pair<TileId, Choice>, std::pair<std::int64_t, Cell>> counts;
        for (const Cell cell : level.map.range()) {
            const ArtLayer* layer = level.map.at(cell) == 0 ? nullptr : collidingLayerAt(level, cell);
            if (layer && layer->offset == Vec2{})
                ++counts
                      .try_emplace({level.map.at(cell), {layer - level.layers->data(), layer->cells.at(cell)}}, 0, cell)
                      .first->second.first;
        }
        for (const auto& [kind, seen] : counts) {
            if (followsArt(level, seen.second))
                m_uses.push_back({kind.first, kind.second, seen.first});
        }
        addUnusedTiles();
        std::ranges::stable_sort(m_uses, std::ranges::greater(), &Use::count);
    }

    [[nodiscard]] std::optional<Choice> choiceFor(TileId id)
    {
        const auto [known, isNew] = m_choices.try_emplace(id);
        const auto found = !isNew ? m_uses.end() : std::ranges::find_if(m_uses, [&](const Use& use) {
            return collidesAlike(m_level.map, use.id, m_level.map, id);
        });
        if (found != m_uses.end())
            known->second = found->choice;
        return known->second;
    }

private:
    struct Use {
        TileId id = 0;
        Choice choice;
        std::int64_t count = 0;
    };

    void addUnusedTiles()
    {
        const auto layer = std::ranges::find_if(
            *m_level.layers, [](const ArtLayer& art) { return art.collides && art.offset == Vec2{}; });
        for (const Tileset& tileset : *m_level.tilesets) {
            for (const auto& [index, tile] : tileset.tiles) {
                if (tile.collision && layer != m_level.layers->end())
                    m_uses.push_back({*tile.collision, {layer - m_level.layers->begin(), tileset.firstNumber + index}});
            }
        }
    }

    const Level& m_level;
    std::vector<Use> m_uses; ///< the commonest first
    std::map<TileId, std::optional<Choice>> m_choices;
};

} // namespace

void paintCollisionAsTiles(TiledPatch& patch)
{
    const TileMap& before = patch.changes.before.map;
    const Level& level = patch.changes.after;
    std::optional<TilesForIds> tiles;
    for (const Cell cell : changedCells(before.grid(), level.map.grid())) {
        const TileId id = level.map.at(cell);
        if (collidesAlike(before, before.at(cell), level.map, id) || followsArt(level, cell))
            continue;
        if (!tiles)
            tiles.emplace(level);
        const bool isEmpty = collidesAlike(level.map, id, {}, 0);
        const auto choice = isEmpty ? std::nullopt : tiles->choiceFor(id);
        if (!isEmpty && !choice)
            continue;
        for (const ArtLayer& layer : *level.layers) {
            Grid& cells = patch.cells[&layer];
            if (choice && &layer == &(*level.layers)[choice->layer] && cells.range().contains(cell))
                cells.set(cell, choice->tile);
            else if (layer.collides && layer.offset == Vec2{} && idNamedBy(level, cells.at(cell)))
                cells.set(cell, 0);
        }
    }
}

void checkCollision(TiledPatch& patch, const Value& patched, ReadOptions options)
{
    options.forgivesChoices = true;
    TiledReading reading(patch.files.path());
    readTiledMap(patched, reading);
    const Cell shift = patch.origin - reading.origin;
    const TileMap again = levelFromImport(std::move(reading.imported), reading.path, options).level.map;

    const TileMap& before = patch.changes.before.map;
    const TileMap& now = patch.changes.after.map;
    std::map<std::pair<TileId, TileId>, bool> isAlike;
    const Vec2 size = patch.pixelsOf({1, 1});
    std::vector<Cell> wrong;
    for (const Cell cell : now.range()) {
        const std::pair ids{now.grid().at(cell), again.grid().at(cell + shift)};
        const auto [known, isNew] = isAlike.try_emplace(ids);
        // What an id has come to mean is among the things that are lost.
        if (isNew)
            known->second = collidesAlike(now, ids.first, again, ids.second)
                            || ((before.tile(ids.first) || before.solidIds().contains(ids.first))
                                && collidesAlike(before, ids.first, again, ids.second));
        const auto covers = [&](const Box& box) {
            return overlaps(box, Box::between({}, size).at(patch.pixelsOf(cell)).grown(1));
        };
        if (!known->second && std::ranges::none_of(patch.disturbed, covers))
            wrong.push_back(cell);
    }
    if (!wrong.empty())
        patch.warnings.push_back(concat("The map's tiles cannot give the collision that the level has in ",
                                        wrong.size(), wrong.size() == 1 ? " cell, at" : " cells, the first at",
                                        " column ", wrong.front().col, ", row ", wrong.front().row, "."));
}

} // namespace tilestep
