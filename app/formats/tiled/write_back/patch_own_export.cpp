#include "formats/import/source_id.h"
#include "formats/tiled/tiled_writer.h"
#include "tiled_patch.h"

#include <tilestep/io/json.h>

#include <algorithm>

namespace tilestep {
namespace {

/// The number of the tile that stands for each collision id.
using NumbersOfIds = std::map<TileId, int>;

NumbersOfIds numbersOfIdsIn(const Object& tileset)
{
    NumbersOfIds numbers;
    for (const Object& tile : objectsMember(tileset, "tiles")) {
        if (const Value id = tiledPropertyOf(tile, "tilestep_id"); id.as<Number>())
            numbers.emplace(Field(id).integer(),
                            floorToInt(numberMember(tileset, "firstgid") + numberMember(tile, "id")));
    }
    return numbers;
}

Grid numbersOfCells(const TileMap& map, NumbersOfIds numbers)
{
    // An id 0 that is only described stays an empty cell, as in an export.
    if (collidesAlike(map, 0, {}, 0))
        numbers.erase(0);
    Grid grid;
    for (std::vector<std::int32_t> row; grid.rows() < map.rows(); grid.appendRow(row)) {
        map.grid().readRow(grid.rows(), row);
        row.resize(map.cols(), kOutside);
        for (std::int32_t& cell : row)
            cell = numbers.contains(cell) ? numbers.at(cell) : 0;
    }
    return grid;
}

/// Puts a new collision tileset in the place of the old one, with numbers that are free.
NumbersOfIds replaceCollisionTileset(TiledPatch& patch, const NumbersOfIds& old)
{
    std::vector<Object> entries = objectsMember(patch.map.keys, "tilesets");
    const auto holdsIds = [](const Object& entry) { return !numbersOfIdsIn(entry).empty(); };
    const bool isLast = !entries.empty() && !old.empty() && holdsIds(entries.back());
    const double first = isLast ? numberMember(entries.back(), "firstgid") : firstFreeTileNumber(patch);
    std::erase_if(entries, holdsIds);
    const TiledExport exported = orThrow(toTiledExport({.map = patch.changes.after.map}, patch.files));
    patch.lost.insert(exported.lost.begin(), exported.lost.end());
    NumbersOfIds numbers;
    for (const Object& tileset : objectsMember(exported.root, "tilesets"))
        numbers = numbersOfIdsIn(entries.emplace_back(overridden(tileset, {{"firstgid", first}})));
    patch.map.keys.set("tilesets", Value::arrayOf(entries));
    if (const Value version = tiledPropertyOf(exported.root, "tilestep_format_version"); !version.isNull())
        patch.patchProperties(patch.map.keys, {}, {{"tilestep_format_version", version}});
    return numbers;
}

void patchOwnCollision(TiledPatch& patch)
{
    const TileMap& before = patch.changes.before.map;
    const TileMap& after = patch.changes.after.map;
    NumbersOfIds old;
    for (const auto& [number, tile] : patch.reading.imported.tiles) {
        if (const Value* id = tile.properties.find("tilestep_id"))
            old.emplace(Field(*id).integer(), number);
    }
    const bool knowsIds =
        std::ranges::all_of(after.grid().distinctValues(), [&](TileId id) { return id == 0 || old.contains(id); });
    const bool keepsTileset = knowsIds && before.tiles() == after.tiles() && before.solidIds() == after.solidIds();
    const Grid cells = numbersOfCells(after, keepsTileset ? old : replaceCollisionTileset(patch, old));
    patchCells(patch, *patch.ownCollision, numbersOfCells(before, old), cells);
}

/// What the export wrote about a thing is replaced, and the properties that were added in Tiled stay.
void refreshOwnObject(Object& keys, const Object& fresh, const std::string& mark)
{
    const Value text = tiledPropertyOf(keys, mark);
    const auto described = parseJson(text.as<std::string>() ? *text.as<std::string>() : "");
    const Object written =
        described && described->root.as<Object>() ? flatProperties(*described->root.as<Object>(), {}) : Object();
    std::vector<Object> properties = typedPropertiesOf(keys);
    std::erase_if(properties, [&](const Object& property) {
        const std::string name = textMember(property, "name");
        return written.find(name) && tiledPropertyOf(fresh, name).isNull();
    });
    const auto nameOfTyped = [](const Object& property) { return textMember(property, "name"); };
    for (const Object& property : typedPropertiesOf(fresh)) {
        if (const auto own = std::ranges::find(properties, nameOfTyped(property), nameOfTyped); own != properties.end())
            *own = overridden(*own, property);
        else
            properties.push_back(property);
    }
    for (const char* key : {"name", "type", "x", "y", "width", "height", "rotation", "polygon", "polyline"}) {
        if (const Value* value = fresh.find(key))
            keys.set(keys.find("class") && key == std::string_view("type") ? "class" : key, *value);
        else
            keys.erase(key);
    }
    setTypedProperties(keys, properties);
}

/// Makes the map's objects that have the property `mark` those of a fresh export. Each keeps its id and its layer.
void patchOwnObjects(TiledPatch& patch, const Object& exported, const std::string& mark)
{
    const auto isMarked = [&](const Object& keys) { return !tiledPropertyOf(keys, mark).isNull(); };
    std::vector<Object> fresh;
    std::string layerName;
    for (const Object& layer : objectsMember(exported, "layers")) {
        if (const auto objects = objectsMember(layer, "objects"); !objects.empty() && isMarked(objects.front())) {
            fresh = objects;
            layerName = textMember(layer, "name");
        }
    }
    using Slot = std::pair<TiledNode*, std::list<TiledObjectNode>::iterator>;
    std::multimap<std::string, Slot> unclaimed;
    TiledNode* home = nullptr;
    patch.map.forEachLayer([&](TiledNode& layer) {
        for (auto object = layer.objects.begin(); object != layer.objects.end(); ++object) {
            if (isMarked(object->keys))
                unclaimed.emplace(textMember(object->keys, "name"), Slot{home = &layer, object});
        }
    });
    std::map<std::string, std::string> oldNames;
    for (const SourceChange<Entity>& change : patch.changes.entities) {
        // An entity that was only renamed seems deleted, and another added in its place.
        for (const SourceChange<Entity>& other :
             change.after ? std::span<SourceChange<Entity>>() : patch.changes.entities) {
            if (!other.before && other.after->box == change.before->box)
                oldNames[other.after->name] = change.before->name;
        }
    }

    for (Object& keys : fresh) {
        const std::string name = textMember(keys, "name");
        const std::string oldName = oldNames.contains(name) ? oldNames[name] : name;
        const auto slot = unclaimed.lower_bound(oldName);
        const bool isOld = slot != unclaimed.end() && slot->first == oldName;
        home = home ? home : &patch.addLayer("objectgroup", layerName);
        TiledNode& layer = isOld ? *slot->second.first : *home;
        setTiledNumber(keys, "x", numberMember(keys, "x") - patch.toLevel(layer).x);
        setTiledNumber(keys, "y", numberMember(keys, "y") - patch.toLevel(layer).y);
        if (!isOld) {
            patch.addObject(layer, keys);
            continue;
        }
        // Entities move in the order of their objects.
        layer.objects.splice(layer.objects.end(), layer.objects, slot->second.second);
        refreshOwnObject(slot->second.second->keys, keys, mark);
        unclaimed.erase(slot);
    }
    for (const auto& [name, slot] : unclaimed)
        slot.first->objects.erase(slot.second);
}

/// All that an export has as objects and properties, without what came from objects that were added in Tiled.
Level ownPartOf(const Level& level)
{
    Level own{.entities = level.entities, .boundaries = level.boundaries};
    std::erase_if(own.entities.edit(), [](const Entity& entity) { return !sourceIdOf(entity.fields).empty(); });
    own.map.setPits(level.map.pits());
    own.map.setCollisionShapes(level.map.collisionShapes());
    return withoutSourceIds(own);
}

} // namespace

void patchOwnExport(TiledPatch& patch)
{
    if (patch.changes.after.map.tileSize() != patch.pixelsOf({1, 1}))
        throw ParseError({.cause = "the size of the cells is not the map's; export the level under another name"});
    patchOwnCollision(patch);
    const Level before = ownPartOf(patch.changes.before);
    const Level after = ownPartOf(patch.changes.after);
    const TiledExport exported = orThrow(toTiledExport(after, patch.files));
    if (before.entities != after.entities)
        patchOwnObjects(patch, exported.root, "tilestep_entity");
    if (before.boundaries != after.boundaries)
        patchOwnObjects(patch, exported.root, "tilestep_boundary");
    if (before.map.collisionShapes() != after.map.collisionShapes())
        patchOwnObjects(patch, exported.root, "tilestep_shape");
    for (const char* name : {"tilestep_edges", "tilestep_format_version"}) {
        if (const Value value = tiledPropertyOf(exported.root, name); !value.isNull() && before != after)
            patch.patchProperties(patch.map.keys, {}, {{name, value}});
    }

    for (const SourceChange<Entity>& change : patch.changes.entities) {
        if (!change.sourceId.empty() && change.before && change.after
            && change.before->controller != change.after->controller)
            patch.lost.insert("the controllers of entities that were added in Tiled");
    }
    bool hasDerived = false;
    patch.map.forEachLayer([&](const TiledNode& layer) {
        hasDerived = hasDerived || !tiledPropertyOf(layer.keys, "tilestep_derived").isNull();
    });
    if (hasDerived && patch.changes.before.map != patch.changes.after.map)
        patch.warnings.emplace_back(
            "The layers that were made for an engine still have the old collision; export for it again.");
}

} // namespace tilestep
