#include "tiled_writer.h"

#include "formats/import/imported_types.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>
#include <tilestep/io/level_json.h>
#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

/// The descriptions in a level, in the words of its own file, so that the two can never disagree.
Result<Object> describeForTiled(const Level& level, OutputFiles& files)
{
    Level described{
        .map = TileMap({}, 1, 1, {}, level.map.tiles()), .entities = level.entities, .boundaries = level.boundaries};
    described.map.setPits(level.map.pits());
    described.map.setCollisionShapes(level.map.collisionShapes());
    for (Entity& entity : described.entities.edit()) {
        if (entity.sprite)
            entity.sprite->image = files.refer(entity.sprite->image);
    }
    const auto parsed = parseJson(levelToJson(withoutTypes(described)));
    return parsed ? Result(*parsed->root.as<Object>()) : parsed.error();
}

void addEntityObjects(TiledWriter& writer)
{
    Array objects;
    for (const Entity& entity : *writer.level.entities) {
        const Value& described = (*writer.json.find("entities")->as<Array>())[objects.size()];
        const Object properties = merged({{"tilestep_entity", toJsonLine(described)}},
                                         flatProperties(*described.as<Object>(), {"name", "box", "mask", "sprite"}));
        objects.emplace_back(writer.newObject(
            entity.box,
            {{"name", entity.name}, {"type", entity.controller}, {"properties", tiledPropertyList(properties)}}));
    }
    if (!objects.empty())
        writer.addLayer("objectgroup", {{"name", "Entities"}, {"draworder", "index"}, {"objects", std::move(objects)}});
}

void addBoundaryObjects(TiledWriter& writer)
{
    Array objects;
    for (const Boundary& boundary : *writer.level.boundaries) {
        const Value& described = (*writer.json.find("boundaries")->as<Array>())[objects.size()];
        const Object properties = merged({{"tilestep_boundary", toJsonLine(described)}},
                                         flatProperties(*described.as<Object>(), {"name", "points"}));
        // From the map's corner, the points need no subtraction that could round them.
        objects.emplace_back(writer.newObject({}, {{"name", boundary.name},
                                                   {"type", "boundary"},
                                                   {"properties", tiledPropertyList(properties)},
                                                   {"polygon", tiledPointList(boundary.polygon)}}));
    }
    if (!objects.empty())
        writer.addLayer("objectgroup",
                        {{"name", "Boundaries"}, {"draworder", "index"}, {"objects", std::move(objects)}});
}

void addShapeObjects(TiledWriter& writer)
{
    Array objects;
    for (const CollisionShape& shape : writer.level.map.collisionShapes()) {
        const Value& described = (*writer.json.find("collision_shapes")->as<Array>())[objects.size()];
        const Object properties =
            merged({{"tilestep_shape", toJsonLine(described)}},
                   flatProperties(*described.as<Object>(), {"name", "role", "polygon", "polyline"}));
        objects.emplace_back(tiledShapeObject(writer, shape, properties));
    }
    if (!objects.empty())
        writer.addLayer("objectgroup", {{"name", "Shapes"}, {"draworder", "index"}, {"objects", std::move(objects)}});
}

/// The layers from `next` on that are within the groups of `path`, with those in further groups nested.
Array nestedLayers(TiledWriter& writer, std::size_t& next, const QStringList& path, std::size_t& lastId)
{
    constexpr qsizetype kDeepest = 16;
    Array layers;
    while (next < writer.layers.size() && writer.groups[next].mid(0, path.size()) == path) {
        const QStringList inner = writer.groups[next].mid(0, std::min(path.size() + 1, kDeepest));
        if (inner == path)
            layers.push_back(std::move(writer.layers[next++]));
        else
            layers.emplace_back(Object{{"name", inner.last().toStdString()},
                                       {"id", ++lastId},
                                       {"type", "group"},
                                       {"x", 0},
                                       {"y", 0},
                                       {"opacity", 1},
                                       {"visible", true},
                                       {"layers", nestedLayers(writer, next, inner, lastId)}});
    }
    return layers;
}

} // namespace

void TiledWriter::addLayer(std::string_view type, Object layer)
{
    layer.set("id", layers.size() + 1);
    layer.set("type", type);
    layers.emplace_back(merged(std::move(layer), {{"x", 0}, {"y", 0}, {"opacity", 1}, {"visible", true}}));
}

Object TiledWriter::newObject(const Box& box, const Object& more)
{
    return merged(
        merged({{"id", nextObjectId++}, {"x", box.x}, {"y", box.y}, {"width", box.w}, {"height", box.h}}, more),
        {{"name", ""}, {"type", ""}, {"rotation", 0}, {"visible", true}});
}

Object TiledWriter::customProperties(const Object& unknown, std::string_view what)
{
    Object properties;
    for (const auto& [key, value] : unknown) {
        if (key == "properties" && value.as<Object>())
            properties = *value.as<Object>();
        else
            lost.insert(concat("the key \"", key, "\" of ", what));
    }
    if (std::ranges::any_of(properties, [](const Object::Member& member) {
            return member.second.as<Array>() || member.second.as<Object>() || member.second.isNull();
        }))
        lost.insert("the structure of nested properties (they become JSON text)");
    return properties;
}

Array tiledPropertyList(const Object& properties)
{
    Array list;
    for (const auto& [name, value] : properties) {
        Object property{{"name", name}, {"type", "string"}, {"value", value}};
        if (const auto* number = value.as<Number>()) {
            const bool isInt =
                number->value == std::trunc(number->value) && number->value >= INT32_MIN && number->value <= INT32_MAX;
            property.set("type", isInt ? "int" : "float");
            property.set("value", isInt ? Number{number->value, concat(static_cast<int>(number->value))} : *number);
        } else if (value.as<bool>()) {
            property.set("type", "bool");
        } else if (!value.as<std::string>()) {
            property.set("value", toJsonLine(value));
        }
        list.emplace_back(std::move(property));
    }
    return list;
}

Object flatProperties(const Object& described, std::initializer_list<std::string_view> except)
{
    Object flat = described;
    for (const std::string_view key : except)
        flat.erase(key);
    const Value* custom = described.find("properties");
    if (!custom || !custom->as<Object>())
        return flat;
    flat.erase("properties");
    return merged(std::move(flat), *custom->as<Object>());
}

Array tiledPointList(const Polygon& polygon)
{
    return valuesOf(polygon.points, [](Vec2 point) { return Object{{"x", point.x}, {"y", point.y}}; });
}

Object tiledShapeObject(TiledWriter& writer, const CollisionShape& shape, const Object& properties)
{
    Object keys{{"name", shape.name},
                {"type", shape.roleName()},
                {shape.isLine ? "polyline" : "polygon", tiledPointList({shape.points})}};
    if (!properties.empty())
        keys.append("properties", tiledPropertyList(properties));
    return writer.newObject({}, keys);
}

Result<TiledExport> toTiledExport(const Level& level, OutputFiles& files, const TiledExtras& extras)
{
    auto described = describeForTiled(level, files);
    if (!described)
        return described.error();
    TiledWriter writer{.level = level, .files = files, .json = *std::move(described), .extras = extras};
    const auto addArt = [&](bool front) {
        for (const ArtLayer& layer : *level.layers) {
            if (layer.front == front)
                addArtLayer(writer, layer);
        }
    };
    addArtTilesets(writer);
    addArt(false);
    addCollisionLayer(writer);
    addShapeObjects(writer);
    if (extras.addLayers)
        extras.addLayers(writer);
    addEntityObjects(writer);
    addBoundaryObjects(writer);
    addArt(true);
    if (writer.nextNumber - 1 > ArtCell::kNumberBits)
        return Error{.place = "tilesets", .cause = concat("past Tiled's limit of ", ArtCell::kNumberBits, " tiles")};

    const Value* edges = writer.json.find("edges");
    Object properties = merged({{"tilestep_edges", edges ? toJsonLine(*edges) : "{}"}},
                               writer.customProperties(*level.unknown, "the level"));
    if (const Value* version = writer.json.find("format_version"); version && *version != Value(1))
        properties.set("tilestep_format_version", *version);
    if (!level.types->empty())
        properties.set(kExportedTypesKey, toJsonLine(exportedTypes(level, files)));
    // An engine finds a layer by its name, to which some would add its group's.
    if (extras.addLayers)
        writer.groups.clear();
    std::size_t next = 0;
    std::size_t lastLayerId = writer.layers.size();
    Array layers = nestedLayers(writer, next, {}, lastLayerId);
    Object root{{"type", "map"},
                {"version", "1.8"},
                {"orientation", "orthogonal"},
                {"renderorder", "right-down"},
                {"width", level.map.cols()},
                {"height", level.map.rows()},
                {"tilewidth", level.map.tileWidth()},
                {"tileheight", level.map.tileHeight()},
                {"infinite", false},
                {"nextlayerid", lastLayerId + 1},
                {"nextobjectid", writer.nextObjectId},
                {"properties", tiledPropertyList(properties)}};
    if (!level.background.empty())
        root.append("backgroundcolor", level.background);
    if (const auto origin = writer.parallaxOrigin)
        root = merged(std::move(root), {{"parallaxoriginx", origin->x}, {"parallaxoriginy", origin->y}});
    root.append("tilesets", std::move(writer.tilesets));
    root.append("layers", std::move(layers));
    return TiledExport{std::move(root), std::move(writer.lost)};
}

} // namespace tilestep
