#include "clipping.h"

#include "entity_edits.h"
#include "formats/import/source_id.h"
#include "instance_edits.h"
#include "layer_edits.h"
#include "shape_edits.h"
#include "tile_meaning.h"

namespace tilestep {
namespace {

constexpr const char* kStampType = "application/x-tilestep-stamp";

/// A level with no cells, which holds the copied entities or shapes, or says what the stamp's values mean.
constexpr const char* kLegendType = "application/x-tilestep-level";

TileId adoptIdOf(TileMap& map, const TileMap& source, TileId id)
{
    return adoptId(map, meaningOf(source, id), id);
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
                tile.collision = adoptIdOf(level.map, source.map, *tile.collision);
        }
        const int added = addTileset(level, copy);
        ours = level.tilesets->begin() + added;
    }
    return ArtCell{ours->firstNumber + art.number - theirs->firstNumber, art.flips}.packed();
}

/// What was on the clipboard, made to fit a level.
struct Pasted {
    Level level; ///< with the ids and sheets that the stamp needs
    std::optional<Stamp> stamp;
    std::vector<Entity> entities;
    std::vector<CollisionShape> shapes;
    EntityTypes types; ///< the level's, and those that it lacks for the entities
};

std::optional<Pasted> readPasted(Level level, const QByteArray& legendText, const QByteArray& stampText,
                                 const Rules& rules, const KeepGoing& keepGoing)
{
    const auto legend = levelFromJson(legendText.toStdString(), {.rules = &rules});
    if (!legend)
        return std::nullopt;
    // In another file, the mark of one object would be taken for that of another.
    Level source = legend->level.origin == level.origin ? legend->level : withoutSourceIds(legend->level);
    std::optional<Stamp> stamp = Stamp::fromJson(stampText.toStdString());
    if (!stamp) {
        EntityTypes types = *level.types;
        types.insert(source.types->begin(), source.types->end());
        changeTypes(source, types, rules);
        return Pasted{.entities = *source.entities, .shapes = source.map.collisionShapes(), .types = types};
    }

    if (stamp->art && level.layers->empty())
        addLayer(level, kCollisionLayer, "art", true);
    std::map<std::int32_t, std::int32_t> adopted;
    for (const Cell cell : stamp->range()) {
        if (cell.col == 0 && !keepGoing(static_cast<double>(cell.row) / stamp->size().row))
            break;
        if (const auto value = stamp->at(cell)) {
            const auto [known, isNew] = adopted.try_emplace(*value);
            if (isNew)
                known->second = stamp->art ? adoptArt(level, source, *value) : adoptIdOf(level.map, source.map, *value);
            stamp->values.set(cell, known->second);
        }
    }
    return Pasted{level, stamp};
}

Level legendOf(const Level& level)
{
    return {.map = TileMap({}, level.map.tileWidth(), level.map.tileHeight(), level.map.solidIds(), level.map.tiles()),
            .tilesets = level.tilesets,
            .origin = level.origin};
}

} // namespace

std::map<QString, QByteArray> clippingOf(const Stamp& stamp, const Level& level)
{
    return {{kStampType, QByteArray::fromStdString(stamp.toJson())},
            {kLegendType, QByteArray::fromStdString(levelToJson(legendOf(level)))}};
}

std::unique_ptr<QMimeData> copySelection(const EditContext& context, const WaitFor& waitFor)
{
    if (context.cells().empty() && context.entities().empty() && context.shapes().empty())
        return nullptr;
    const auto write = [level = context.level(), layer = context.layer(), cells = context.cells(),
                        names = context.entities(), shapes = selectedShapes(context)](const KeepGoing& keepGoing) {
        if (!cells.empty()) {
            const Stamp stamp = Stamp::capture(cellsOf(level, layer), cells, layer != kCollisionLayer);
            return clippingOf(keepGoing(0.5) ? stamp : Stamp(), level);
        }
        Level legend = legendOf(level);
        legend.entities = entitiesNamed(level, names);
        for (const Entity& entity : *legend.entities) {
            if (const EntityType* type = typeOf(entity, *level.types))
                legend.types.edit().try_emplace(entity.type, *type);
        }
        legend.map.setCollisionShapes(shapes);
        return std::map<QString, QByteArray>{{kLegendType, QByteArray::fromStdString(levelToJson(legend))}};
    };
    const auto written = outcomeOf(write, waitFor);
    if (!written)
        return nullptr;
    auto data = std::make_unique<QMimeData>();
    for (const auto& [type, text] : *written)
        data->setData(type, text);
    return data;
}

void addSelectedCopies(EditContext& context, const QString& text, const std::vector<Entity>& entities,
                       const EntityTypes* types)
{
    if (const std::size_t total = context.level().entities.size() + entities.size(); total > limits::kEntities) {
        emit context.notice(
            EditContext::tr("That would make %L1 entities, and the limit is %L2.").arg(total).arg(limits::kEntities));
        return;
    }
    std::set<std::string> names;
    context.document().edit(text, [&](Level& level) {
        if (types)
            changeTypes(level, *types, context.rules());
        names = addCopies(level, entities, {level.map.tileSize().x, 0});
    });
    context.selectEntities(std::move(names));
}

void addSelectedCopies(EditContext& context, const QString& text, const std::vector<CollisionShape>& shapes)
{
    std::vector<int> added;
    const auto addShapes = [&](std::vector<CollisionShape>& all) {
        for (const CollisionShape& shape : shapes) {
            added.push_back(static_cast<int>(all.size()));
            moveShape(all.emplace_back(shape), {context.level().map.tileSize().x, 0});
        }
    };
    context.document().edit(text, [&](Level& level) { changeShapes(level, addShapes); });
    context.selectShapes(std::move(added));
}

std::vector<CollisionShape> selectedShapes(const EditContext& context)
{
    std::vector<CollisionShape> shapes;
    for (const int index : context.shapes())
        shapes.push_back(context.level().map.collisionShapes()[index]);
    return shapes;
}

void deleteSelectedShapes(EditContext& context)
{
    const std::vector<int> doomed = context.shapes();
    context.selectShapes({});
    const auto removeShapes = [&](std::vector<CollisionShape>& all) {
        for (const int index : doomed)
            all[index].points.clear();
        std::erase_if(all, [](const CollisionShape& shape) { return shape.points.empty(); });
    };
    context.document().edit(EditContext::tr("Delete shapes"), [&](Level& level) { changeShapes(level, removeShapes); });
}

void turnSelectedShapes(EditContext& context, Flips flips)
{
    Box all = context.firstShape().bounds();
    for (const CollisionShape& shape : selectedShapes(context))
        all = hull(all, shape.bounds());
    const Box square = Box{}.at(all.centre()).grown(1);
    context.editShapes(EditContext::tr("Turn shapes"), [&](CollisionShape& shape) {
        turnWithin(shape, flips, square);
        moveShape(shape, {});
    });
}

void deleteSelectedEntities(EditContext& context)
{
    context.document().edit(EditContext::tr("Delete entities"), [&](Level& level) {
        std::erase_if(level.entities.edit(),
                      [&](const Entity& entity) { return context.entities().contains(entity.name); });
    });
}

bool paste(EditContext& context, const QMimeData& data, const WaitFor& waitFor)
{
    const auto read = outcomeOf(std::bind_front(readPasted, context.level(), data.data(kLegendType),
                                                data.data(kStampType), std::cref(context.rules())),
                                waitFor);
    if (!read)
        return false;
    const std::optional<Pasted>& pasted = *read;
    if (!pasted) {
        emit context.notice(EditContext::tr("The clipboard holds no cells, entities or shapes."));
        return false;
    }
    if (!pasted->shapes.empty()) {
        addSelectedCopies(context, EditContext::tr("Paste shapes"), pasted->shapes);
        return false;
    }
    if (!pasted->stamp) {
        addSelectedCopies(context, EditContext::tr("Paste entities"), pasted->entities, &pasted->types);
        return false;
    }
    context.document().edit(EditContext::tr("Add pasted tiles"), [&](Level& level) { level = pasted->level; });
    context.selectCells({});
    context.setStamp(*pasted->stamp);
    return true;
}

} // namespace tilestep
