#include "clipping.h"

#include "entity_edits.h"
#include "layer_edits.h"

namespace tilestep {
namespace {

constexpr const char* kStampType = "application/x-tilestep-stamp";

/// A level with no cells, which holds the copied entities or says what the stamp's values mean.
constexpr const char* kLegendType = "application/x-tilestep-level";

/// The id in `map` that means what `id` does in `source`, added if there is none.
TileId adoptId(TileMap& map, const TileMap& source, TileId id)
{
    Tile wanted = source.tile(id) ? *source.tile(id) : Tile{};
    const bool solid = source.solidIds().contains(id);
    const auto means = [&](TileId own) {
        Tile tile = map.tile(own) ? *map.tile(own) : Tile{};
        tile.turnedFrom = wanted.turnedFrom;
        return tile == wanted && map.solidIds().contains(own) == solid;
    };
    if (id == 0 || id == kOutside || means(id))
        return id;
    for (const auto& [own, tile] : map.tiles()) {
        if (means(own))
            return own;
    }
    const TileId added = unusedId(map);
    wanted.turnedFrom.reset();
    describeTile(map, added, wanted, solid);
    return added;
}

std::int32_t adoptArt(Level& level, const Level& source, std::int32_t packed)
{
    const ArtCell art = ArtCell::unpack(packed);
    const Tileset* theirs = source.tilesetOf(art.number);
    if (!theirs)
        return 0;
    auto ours = std::ranges::find_if(*level.tilesets, [&](const Tileset& own) {
        return own.image == theirs->image && own.columns == theirs->columns && own.tileCount == theirs->tileCount;
    });
    if (ours == level.tilesets->end()) {
        Tileset copy = *theirs;
        for (auto& [index, tile] : copy.tiles) {
            if (tile.collision)
                tile.collision = adoptId(level.map, source.map, *tile.collision);
        }
        const int added = addTileset(level, copy);
        ours = level.tilesets->begin() + added;
    }
    return ArtCell{ours->firstNumber + art.number - theirs->firstNumber, art.flips}.packed();
}

} // namespace

std::unique_ptr<QMimeData> copySelection(const EditContext& context)
{
    if (context.cells().empty() && context.entities().empty())
        return nullptr;
    const Level& level = context.level();
    Level legend{
        .map = TileMap({}, level.map.tileWidth(), level.map.tileHeight(), level.map.solidIds(), level.map.tiles()),
        .tilesets = level.tilesets};
    auto data = std::make_unique<QMimeData>();
    if (context.cells().empty())
        legend.entities = entitiesNamed(level, context.entities());
    else
        data->setData(
            kStampType,
            QByteArray::fromStdString(
                Stamp::capture(cellsOf(level, context.layer()), context.cells(), context.onArtLayer()).toJson()));
    data->setData(kLegendType, QByteArray::fromStdString(levelToJson(legend)));
    return data;
}

void deleteSelectedEntities(EditContext& context)
{
    context.document().edit(EditContext::tr("Delete entities"), [&](Level& level) {
        std::erase_if(level.entities.edit(),
                      [&](const Entity& entity) { return context.entities().contains(entity.name); });
    });
}

bool paste(EditContext& context, const QMimeData& data)
{
    const auto legend = levelFromJson(data.data(kLegendType).toStdString());
    if (!legend) {
        emit context.notice(EditContext::tr("The clipboard holds no cells or entities."));
        return false;
    }
    const Level& source = legend->level;
    std::optional<Stamp> stamp = Stamp::fromJson(data.data(kStampType).toStdString());
    if (!stamp) {
        std::set<std::string> names;
        context.document().edit(EditContext::tr("Paste entities"), [&](Level& level) {
            names = addCopies(level, *source.entities, {level.map.tileSize().x, 0});
        });
        context.selectEntities(names);
        return false;
    }

    context.document().edit(EditContext::tr("Add pasted tiles"), [&](Level& level) {
        if (stamp->art && level.layers->empty())
            addLayer(level, kCollisionLayer, "art", true);
        std::map<std::int32_t, std::int32_t> adopted;
        for (std::optional<std::int32_t>& value : stamp->values) {
            if (value && !adopted.contains(*value))
                adopted[*value] = stamp->art ? adoptArt(level, source, *value) : adoptId(level.map, source.map, *value);
            value = value ? std::optional(adopted[*value]) : std::nullopt;
        }
    });
    context.selectCells({});
    context.setStamp(*stamp);
    return true;
}

} // namespace tilestep
