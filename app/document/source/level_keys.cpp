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

} // namespace

Value LevelKeys::keyOf(const Level& level, std::string_view key)
{
    const Value root = parseJson(levelToJson(level), kLevelGrids)->root;
    const Value* found = root.as<Object>()->find(key);
    return found ? *found : Value();
}

Object LevelKeys::of(Entity entity) const
{
    entity = withOwnKeysAsProperties(std::move(entity));
    if (entity.sprite && !entity.sprite->image.empty() && !isResource(toQt(entity.sprite->image)))
        entity.sprite->image = referenceTo(toQt(entity.sprite->image), file).toStdString();
    return firstKeysOf(keyOf({.entities = std::vector{std::move(entity)}}, "entities"));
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

Level LevelKeys::levelWith(const std::string& key, Value value, const Field& place, const std::string& within) const
{
    const Object keys{
        {"grid", Grid(1, 1)}, {"tile_size", tileSize.x}, {"tile_height", tileSize.y}, {key, std::move(value)}};
    auto level = levelFromValue(keys, "", {.rules = &rules});
    if (!level)
        refuseWithin(place, level.error(), key + within);
    return *std::move(level);
}

Entity LevelKeys::entity(const Object& keys, const Field& place) const
{
    Entity read = levelWith("entities", Array{Value(keys)}, place, "[0]").entities[0];
    if (read.sprite && !read.sprite->image.empty() && !isResource(toQt(read.sprite->image)))
        read.sprite->image = referencedPath(file, read.sprite->image).toStdString();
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
