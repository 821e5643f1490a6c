#include "formats/import/imported_types.h"
#include "formats/references.h"
#include "tiled_reader.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/level_value.h>

namespace tilestep {
namespace {

/// The JSON object in a text property. Absent if there is no such property.
std::optional<Object> objectInProperty(const Object& properties, const std::string& key)
{
    const Value* text = properties.find(key);
    if (!text)
        return std::nullopt;
    const Field field(*text, "the property " + key);
    const auto parsed = parseJson(field.text());
    if (!parsed)
        field.refuse(parsed.error().message());
    return field.child(parsed->root, "").object();
}

/// Adds `grid`, `solid_tiles` and `tiles` to a level's JSON, and drops the tilesets that only served to carry them.
void takeCollisionCells(ImportedMap& imported, const Grid& cells, Object& json)
{
    std::map<int, TileId> ids;
    std::set<TileId> described;
    Array solidIds;
    Object tiles;
    for (const auto& [number, tile] : imported.tiles) {
        const Value* value = tile.properties.find("tilestep_id");
        if (!value)
            continue;
        const TileId id = ids[number] = Field(*value, "the property tilestep_id").integer();
        // Engines are told that the outside is solid, which a level never needs to say.
        if (const Value* solid = tile.properties.find("solid"); solid && *solid == Value(true) && id != kOutside)
            solidIds.emplace_back(id);
        if (auto object = objectInProperty(tile.properties, "tilestep_tile"); object && described.insert(id).second)
            tiles.append(std::to_string(id), std::move(*object));
    }
    std::erase_if(imported.tilesets, [&](const Tileset& tileset) {
        const auto first = ids.lower_bound(tileset.firstNumber);
        return first != ids.end() && tileset.holds(first->first);
    });

    Grid grid;
    bool hasUnknown = false;
    bool hasTurned = false;
    for (std::vector<std::int32_t> row; grid.rows() < cells.rows(); grid.appendRow(row)) {
        cells.readRow(grid.rows(), row);
        for (std::int32_t& cell : row) {
            const auto found = ids.find(ArtCell::unpack(cell).number);
            hasUnknown = hasUnknown || (cell != 0 && found == ids.end());
            hasTurned = hasTurned || ArtCell::unpack(cell).flips != 0;
            cell = found == ids.end() ? 0 : found->second;
        }
        // The longest row sets the width, so one must stay whole.
        const bool keepsWidth = grid.rows() + 1 == cells.rows() && grid.cols() < cells.cols();
        while (!keepsWidth && !row.empty() && row.back() == kOutside)
            row.pop_back();
    }
    if (hasUnknown)
        imported.warn("The collision layer has tiles with no tilestep_id, which were left out.");
    if (hasTurned)
        imported.warn("The collision layer has flipped tiles, which collide as if they were upright.");
    json.set("grid", std::move(grid));
    json.set("solid_tiles", std::move(solidIds));
    json.set("tiles", std::move(tiles));
}

/// A shape's entry, with the name, role and points that its object has now.
Object shapeAsEdited(Object shape, const ImportedObject& object)
{
    if (!object.name.empty() || shape.find("name"))
        shape.set("name", object.name);
    if (std::ranges::find(CollisionShape::kRoleNames, object.type) != CollisionShape::kRoleNames.end())
        shape.set("role", object.type);
    if (object.outlines.empty())
        return shape;

    // Tiled saves points to six digits, which is no edit.
    const std::vector<Vec2>& points = object.outlines.front().points;
    const auto isSame = [](const Value& stored, Vec2 point) {
        const auto isNear = [](double a, double b) { return std::abs(a - b) <= 1e-5 * std::max(std::abs(a), 1.0); };
        const auto exact = stored.asPoint();
        return exact && isNear(exact->x, point.x) && isNear(exact->y, point.y);
    };
    const char* kind = object.outlines.front().isLine ? "polyline" : "polygon";
    const Array* stored = shape.find(kind) ? shape.find(kind)->as<Array>() : nullptr;
    if (!stored || !std::ranges::equal(*stored, points, isSame)) {
        shape.erase("polygon");
        shape.erase("polyline");
        shape.set(kind, Value::arrayOf(points));
    }
    return shape;
}

void takeOwnObjects(ImportedMap& imported, Object& json)
{
    Array entities;
    Array boundaries;
    Array shapes;
    std::set<std::string> names;
    const auto take = [&](const ImportedObject& object) {
        if (auto entity = objectInProperty(object.properties, "tilestep_entity")) {
            // An object that was copied in Tiled has its original's name.
            std::string name = object.name;
            if (!names.insert(name).second)
                names.insert(name = concat(name, " ", entities.size() + 1));
            entity->set("name", name);
            entity->set("box", toValue(object.box));
            entities.emplace_back(std::move(*entity));
        } else if (auto boundary = objectInProperty(object.properties, "tilestep_boundary")) {
            boundary->set("name", object.name);
            if (!object.outlines.empty())
                boundary->set("points", Value::arrayOf(object.outlines.front().points));
            boundaries.emplace_back(std::move(*boundary));
        } else if (auto shape = objectInProperty(object.properties, "tilestep_shape")) {
            shapes.emplace_back(shapeAsEdited(std::move(*shape), object));
        } else {
            return false;
        }
        return true;
    };
    for (ImportedLayer& layer : imported.layers) {
        std::erase_if(layer.objects, take);
        // Decals went out as tile objects. What those inherit from their tiles must not make entities of them.
        for (ImportedObject& object : layer.objects) {
            if (object.picture && object.name.empty() && layer.properties.find("tilestep_front"))
                object = {.box = object.box, .picture = object.picture};
        }
    }
    json.set("entities", std::move(entities));
    json.set("boundaries", std::move(boundaries));
    if (!shapes.empty()) {
        json.set("format_version", 2);
        json.set("collision_shapes", std::move(shapes));
    }
}

} // namespace

std::optional<Level> takeOwnExport(ImportedMap& imported, const QString& path, const Rules& rules)
{
    const auto collision = std::ranges::find_if(imported.layers, [](const ImportedLayer& layer) {
        const Value* mark = layer.properties.find("tilestep_collision");
        return layer.kind == ImportedLayer::Kind::Tiles && mark && *mark == Value(true);
    });
    if (collision == imported.layers.end())
        return std::nullopt;

    Object json{{"tile_size", imported.tileSize.col}, {"tile_height", imported.tileSize.row}};
    takeCollisionCells(imported, collision->art.cells, json);
    imported.layers.erase(collision);
    // A map for an engine says the same again in the engine's terms.
    std::erase_if(imported.layers,
                  [](const ImportedLayer& layer) { return layer.properties.find("tilestep_derived") != nullptr; });
    const Value* version = imported.properties.find("tilestep_format_version");
    json.set("format_version", version ? *version : Value(1));
    imported.properties.erase("tilestep_format_version");
    takeOwnObjects(imported, json);
    if (auto edges = objectInProperty(imported.properties, "tilestep_edges"))
        json.set("edges", std::move(*edges));
    imported.properties.erase("tilestep_edges");
    if (auto types = objectInProperty(imported.properties, std::string(kExportedTypesKey)))
        json.set(kExportedTypesKey, std::move(*types));
    imported.properties.erase(kExportedTypesKey);

    Level level = orThrow(levelFromValue(json, "", {.rules = &rules}));
    for (Entity& entity : level.entities.edit()) {
        if (entity.sprite && !entity.sprite->image.empty())
            entity.sprite->image = referencedPath(path, entity.sprite->image).toStdString();
    }
    return level;
}

} // namespace tilestep
