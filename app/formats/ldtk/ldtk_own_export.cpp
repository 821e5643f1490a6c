#include "formats/import/source_id.h"
#include "formats/references.h"
#include "ldtk_reader.h"
#include "writing/ldtk_records.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/level_value.h>

namespace tilestep {
namespace {

/// Removes a field that holds JSON. Absent if there is no such field, or it is empty.
std::optional<Object> takeOwnLdtkField(Object& properties, std::string_view key)
{
    const Value text = properties.find(key) ? *properties.find(key) : Value();
    properties.erase(key);
    if (text.isNull() || text == "")
        return std::nullopt;
    const Field field(text, concat("the field ", key));
    const auto parsed =
        parseJson(QByteArray::fromPercentEncoding(QByteArray::fromStdString(field.text())).toStdString());
    if (!parsed)
        field.refuse(parsed.error().message());
    return field.child(parsed->root, "").object();
}

/// A value is its id, except for the ids that no IntGrid can hold, which `ids` lists. A cell that is not square went
/// out as several.
Grid ownLdtkCells(const ImportedMap& imported, const Grid& values, const Field& json)
{
    Members members(json);
    const int width = members.require("tile_size").integer(1, limits::kPixelsPerSide);
    int height = width;
    members.read("tile_height", height, 1, limits::kPixelsPerSide);
    const Cell step{std::max(width / imported.tileSize.col, 1), std::max(height / imported.tileSize.row, 1)};
    std::map<int, TileId> ids;
    if (const auto listed = members.find("ids")) {
        for (const auto& [value, id] : listed->numberedMembers(1, INT32_MAX))
            ids[value] = id.integer();
    }
    Grid grid;
    for (std::vector<TileId> row((imported.size.col + step.col - 1) / step.col);
         grid.rows() * step.row < imported.size.row; grid.appendRow(row)) {
        for (int col = 0; col < std::ssize(row); ++col) {
            const int value = values.at({col * step.col, grid.rows() * step.row});
            row[col] = ids.contains(value) ? ids[value] : value;
        }
    }
    return grid;
}

/// What was changed in LDtk since wins over what the field remembers.
Object ownLdtkEntity(Object json, const ImportedObject& object, const QString& path)
{
    const Value remembered = json;
    Members members(Field(remembered, concat("the field ", kLdtkEntityField)));
    if (ldtkBoxOf(members.require("box").box()) != object.box)
        json.set("box", toValue(object.box));
    if (const Value* image = object.properties.find(kLdtkSpriteField); image && image->as<std::string>()) {
        Object sprite;
        members.read("sprite", sprite);
        sprite.set("image", referencedPath(path, *image->as<std::string>()).toStdString());
        json.set("sprite", std::move(sprite));
    }
    Object properties;
    members.read("properties", properties);
    for (const auto& [key, value] : object.properties) {
        if (!value.isNull() && key != kLdtkSpriteField && key != "iid")
            properties.set(key, value);
    }
    json.set("properties", std::move(properties));
    markSource(json, object.sourceId);
    return json;
}

Array takeOwnLdtkEntities(ImportedMap& imported, const QString& path)
{
    Array entities;
    std::set<std::string> names;
    for (ImportedLayer& layer : imported.layers) {
        std::vector<ImportedObject> others;
        for (ImportedObject& object : layer.objects) {
            auto json = takeOwnLdtkField(object.properties, kLdtkEntityField);
            if (!json) {
                object.properties.erase(kLdtkSpriteField);
                others.push_back(std::move(object));
                continue;
            }
            // An entity that was copied in LDtk has its original's name.
            const Value* own = json->find("name");
            std::string name = own && own->as<std::string>() ? *own->as<std::string>() : object.type;
            while (!names.insert(name).second)
                name += concat(" ", entities.size() + 1);
            json->set("name", name);
            entities.emplace_back(ownLdtkEntity(std::move(*json), object, path));
        }
        layer.objects = std::move(others);
    }
    return entities;
}

} // namespace

void takeOwnLdtkExport(ImportedMap& imported, const QString& path, const Rules& rules)
{
    auto json = takeOwnLdtkField(imported.properties, kLdtkLevelField);
    const auto isValues = [](const ImportedLayer& layer) { return layer.kind == ImportedLayer::Kind::Values; };
    const auto collision = std::ranges::find_if(imported.layers, [&](const ImportedLayer& layer) {
        return isValues(layer) && layer.art.name == kLdtkCollisionLayer;
    });
    if (!json || collision == imported.layers.end())
        return;
    for (ImportedLayer& layer : imported.layers) {
        if (layer.ruleSource != collision->sourceId)
            layer.art.rules.reset();
    }
    if (std::ranges::count_if(imported.layers, isValues) > 1)
        imported.warn(concat("Of the IntGrid layers, only ", inQuotes(kLdtkCollisionLayer), " was read."));
    const std::string place = concat("the field ", kLdtkLevelField);
    json->set("grid", ownLdtkCells(imported, collision->art.cells, Field(Value(*json), place)));
    json->erase("ids");
    std::erase_if(imported.layers, isValues);
    json->set("entities", takeOwnLdtkEntities(imported, path));
    imported.exact = orThrow(levelFromValue(*json, place, {.rules = &rules}));
    if (imported.exact->map.tileSize() == Pixel{imported.tileSize.col, imported.tileSize.row}.corner())
        return;
    if (std::erase_if(imported.layers,
                      [](const ImportedLayer& layer) { return layer.kind == ImportedLayer::Kind::Tiles; })
        > 0)
        imported.warn("The tile layers were left out, because the level's cells are not LDtk's.");
    imported.size = {imported.exact->map.cols(), imported.exact->map.rows()};
    imported.tileSize = {imported.exact->map.tileWidth(), imported.exact->map.tileHeight()};
}

} // namespace tilestep
