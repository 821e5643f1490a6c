#include "level_keys.h"

#include "formats/import/source_id.h"
#include "formats/references.h"
#include "formats/strings.h"

#include <tilestep/io/level_value.h>

namespace tilestep {
namespace {

Object firstKeysOf(const Value& list)
{
    Object keys = *list.as<Array>()->front().as<Object>();
    keys.erase(kSourceIdKey);
    return keys;
}

Level withImagesNamedFrom(const QString& file, Level level)
{
    changeImagePaths(level, [&](const QString& image) { return isResource(image) ? image : referenceTo(image, file); });
    return level;
}

void findSpriteFrom(const QString& file, std::optional<Sprite>& sprite)
{
    if (sprite && !sprite->image.empty() && !isResource(toQt(sprite->image)))
        sprite->image = referencedPath(file, sprite->image).toStdString();
}

} // namespace

Value LevelKeys::keyOf(const Level& level, std::string_view key)
{
    const Value root = parseJson(levelToJson(level), kLevelGrids)->root;
    const Value* found = root.as<Object>()->find(key);
    return found ? *found : Value();
}

Object LevelKeys::of(Entity entity, const EntityTypes& types) const
{
    Level part;
    if (const EntityType* type = typeOf(entity, types))
        part.types.edit().emplace(entity.type, *type);
    part.entities = std::vector{withOwnKeysAsProperties(std::move(entity))};
    return firstKeysOf(keyOf(withImagesNamedFrom(file, part), "entities"));
}

Object LevelKeys::of(const EntityType& type) const
{
    const Value types = keyOf(withImagesNamedFrom(file, {.types = EntityTypes{{"type", type}}}), "types");
    return *types.as<Object>()->find("type")->as<Object>();
}

Object LevelKeys::of(const CollisionShape& shape) const
{
    Level level;
    level.map.setCollisionShapes({shape});
    return firstKeysOf(keyOf(level, "collision_shapes"));
}

Object LevelKeys::of(const TileMeaning& meaning) const
{
    const TileMap map({}, floorToInt(tileSize.x), floorToInt(tileSize.y), {}, {{1, meaning.tile}});
    Object keys = *keyOf({.map = map}, "tiles").as<Object>()->find("1")->as<Object>();
    if (meaning.solid)
        keys.set("solid", true);
    return keys;
}

Level LevelKeys::levelWith(const std::string& key, Value value, const Field& place, const std::string& within,
                           const Shared<EntityTypes>& types) const
{
    const Object keys{
        {"grid", Grid(1, 1)}, {"tile_size", tileSize.x}, {"tile_height", tileSize.y}, {key, std::move(value)}};
    auto level = levelFromValue(keys, "", {.rules = &rules, .types = types});
    if (!level)
        refuseWithin(place, level.error(), key + within);
    return *std::move(level);
}

Entity LevelKeys::entity(const Object& keys, const Field& place, const Shared<EntityTypes>& types) const
{
    Entity read = levelWith("entities", Array{Value(keys)}, place, "[0]", types).entities[0];
    if (keys.find("sprite"))
        findSpriteFrom(file, read.sprite);
    return asInstance(read, *types);
}

EntityType LevelKeys::type(const Object& keys, const Field& place) const
{
    EntityType read = levelWith("types", Object{{"type", keys}}, place, ".type").types->at("type");
    findSpriteFrom(file, read.entity.sprite);
    return read;
}

CollisionShape LevelKeys::shape(const Object& keys, const Field& place) const
{
    return levelWith("collision_shapes", Array{Value(keys)}, place, "[0]").map.collisionShapes().front();
}

TileMeaning LevelKeys::meaning(const Field& place) const
{
    Members members(place);
    bool solid = false;
    members.read("solid", solid);
    return {meaningOf(levelWith("tiles", Object{{"1", members.rest()}}, place, ".1").map, 1).tile, solid};
}

void refuseWithin(const Field& place, const Error& error, const std::string& path)
{
    if (!error.place.starts_with(path + '.'))
        place.refuse(error.cause);
    place.child(place.value(), error.place.substr(path.size() + 1)).refuse(error.cause);
}

void setUnlessEmpty(Object& object, std::string_view key, Array list)
{
    if (!list.empty())
        object.set(key, std::move(list));
}

} // namespace tilestep
