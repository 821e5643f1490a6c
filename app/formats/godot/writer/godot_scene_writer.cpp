#include "formats/godot/godot_own_export.h"
#include "formats/import/imported_types.h"
#include "formats/references.h"
#include "godot_writer.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>
#include <tilestep/io/level_json.h>
#include <tilestep/sim/rules.h>

namespace tilestep {
namespace {

/// The descriptions in a level, in the words of its own file, so that the two can never disagree.
Object describeForGodot(const Level& level)
{
    const TileMap& map = level.map;
    const Level described{.map = TileMap({}, map.tileWidth(), map.tileHeight(), map.solidIds(), map.tiles()),
                          .entities = level.entities,
                          .boundaries = level.boundaries,
                          .background = level.background};
    Object json = *orThrow(parseJson(levelToJson(described))).root.as<Object>();
    json.erase("grid");
    json.set("size", Array{map.cols(), map.rows()});
    return json;
}

/// A game puts its own scene in the place of whatever steers itself, so that is only a marker.
std::string_view godotTypeOf(const Entity& entity)
{
    if (entity.controller == "path" && entity.solid.value_or(true))
        return "AnimatableBody2D";
    if (entity.controller != "static" && entity.controller != "path")
        return "Marker2D";
    return entity.solid.value_or(false) ? "StaticBody2D" : "Area2D";
}

void addGodotEntity(GodotWriter& writer, const std::string& parent, const Entity& entity, Object described)
{
    const Vec2 middle = entity.box.centre();
    GodotLines lines{{"position", godotVector(middle)}};
    if (!entity.present)
        lines.emplace_back("visible", "false");
    described.erase("box");
    described.erase("properties");
    // A sprite with no image makes no node, and says that the box is see-through.
    if (entity.sprite && !entity.sprite->image.empty())
        described.erase("sprite");
    if (writer.nameFor(parent, entity.name) == entity.name)
        described.erase("name");
    described.set("controller", entity.controller);
    described.set("size", entity.box.size());
    if (Object others = addGodotMetadata(lines, entity.properties); !others.empty())
        described.set("properties", std::move(others));
    lines.emplace_back(concat("metadata/", kGodotDescription), godotText(described));

    const std::string_view type = godotTypeOf(entity);
    const std::string node = writer.addNode(parent, entity.name, type, lines);
    const Box box = entity.box.at(entity.box.size() / -2);
    GodotLines ofShape;
    if (!entity.present)
        ofShape.emplace_back("disabled", "true");
    if (entity.oneWay && type != "Area2D")
        ofShape.emplace_back("one_way_collision", "true");
    if (type != "Marker2D")
        writer.addRectangle(node, "CollisionShape2D", box, ofShape);
    if (const auto& sprite = entity.sprite; sprite && !sprite->image.empty()) {
        if (!sprite->animations.empty())
            writer.lost.insert("the animations of sprites");
        const QSize whole = imageSize(toQt(sprite->image));
        const Vec2 natural = sprite->rect ? sprite->rect->size() : Pixel{whole.width(), whole.height()}.corner();
        addGodotSprite(writer, node,
                       {.box = Box::between({}, sprite->size.value_or(natural)).at(box.position() + sprite->offset),
                        .image = sprite->image,
                        .rect = sprite->rect});
    }
}

void addGodotEntities(GodotWriter& writer, const Object& json)
{
    const std::string parent = writer.addNode(".", "Entities", "Node2D", {});
    for (int index = 0; index < writer.level.entities.size(); ++index) {
        const Value& described = (*json.find("entities")->as<Array>())[index];
        addGodotEntity(writer, parent, writer.level.entities[index], *described.as<Object>());
    }
}

} // namespace

Written writeGodotScene(const Level& level, OutputFiles& files)
{
    GodotWriter writer(level, files);
    Object json = describeForGodot(level);
    const Value* tiles = json.find("tiles");
    writer.tileSet = {{"tile_size", godotCall("Vector2i", {level.map.tileSize().x, level.map.tileSize().y})}};
    const GodotArtTiles art = addGodotArtSources(writer);
    const auto addArt = [&](bool front) {
        for (const ArtLayer& layer : *level.layers) {
            if (layer.front == front)
                addGodotArtLayer(writer, layer, art);
        }
    };
    addArt(false);
    addGodotCollisionLayer(writer, tiles ? *tiles->as<Object>() : Object());
    addGodotBodies(writer);
    addGodotEntities(writer, json);
    addArt(true);

    constexpr std::string_view kNearest = "1";
    GodotLines root{{"texture_filter", std::string(kNearest)}};
    for (const auto& [key, value] : *level.unknown) {
        if (key != "properties" || !value.as<Object>())
            writer.lost.insert(concat("the key ", inQuotes(key), " of the level"));
        else if (!addGodotMetadata(root, *value.as<Object>()).empty())
            writer.lost.insert("properties of the level whose names Godot forbids");
    }
    json.erase("entities");
    if (!level.types->empty())
        json.set(kExportedTypesKey, exportedTypes(level, files));
    root.emplace_back(concat("metadata/", kGodotDescription), godotText(json));
    return {writer.text("Level", root), {writer.lost.begin(), writer.lost.end()}};
}

} // namespace tilestep
