#include "instance_edits.h"

#include "entity_edits.h"
#include "formats/import/source_id.h"

#include <tilestep/io/field.h>

namespace tilestep {
namespace {

Entity validInstance(const Entity& base, const Entity& own, EntityKeys keys, const Rules& rules)
{
    while (true) {
        Entity entity = withOverrides(base, own, keys);
        const auto checked = rules.check(entity);
        if (checked)
            return entity;
        const std::string& place = checked.error().place;
        // If the key at fault is the type's, it does not suit the instance's own controller or resolver.
        if (keys.erase(place.substr(0, place.find_first_of(".["))) == 0 && keys.erase("resolver") == 0
            && keys.erase("controller") == 0)
            return entity;
    }
}

} // namespace

bool isIdentityKey(const std::string& key)
{
    return key == kSourceIdKey || key == propertyKey("iid");
}

void changeTypes(Level& level, const EntityTypes& types, const Rules& rules)
{
    const Shared<std::vector<Entity>> before = level.entities;
    setTypes(level, types);
    for (const int index : level.entities.differences(before).value_or(std::vector<int>())) {
        if (const Entity entity = level.entities[index]; !rules.check(entity)) {
            const Entity base = baseOf(entity, types);
            level.entities.edit(index) = validInstance(base, entity, overridesOf(entity, base), rules);
        }
    }
}

void renameType(Level& level, const std::string& type, const std::string& name)
{
    EntityTypes types = *level.types;
    types.emplace(name, types.at(type));
    setTypes(level, types);
    level.types.edit().erase(type);
    for (int index = 0; index < level.entities.size(); ++index) {
        if (level.entities[index].type == type)
            level.entities.edit(index).type = name;
    }
}

Entity withType(Entity entity, const std::string& type, const EntityTypes& types, const Rules& rules)
{
    if (type == entity.type)
        return entity;
    if (type.empty()) {
        entity.type.clear();
        entity.ownKeys.clear();
        return entity;
    }
    const Entity base = baseOf({.type = type}, types);
    const bool wasPlain = entity.type.empty();
    const Entity oldBase = baseOf(entity, types);
    entity.type = type;
    entity = withOwnKeysAsProperties(std::move(entity));
    if (wasPlain && base.controller != Entity().controller)
        switchController(entity, base.controller, rules);
    EntityKeys keys = overridesOf(entity, oldBase);
    for (const std::string& key : wasPlain ? differingKeys(base, Entity()) : EntityKeys()) {
        if (!key.starts_with(propertyKey("")))
            keys.erase(key);
    }
    for (const auto& [name, value] : entity.properties) {
        const TypeField* field = typeOf(base, types) ? typeOf(base, types)->field(name) : nullptr;
        const Value* given = base.properties.find(name);
        if ((field && !field->check(value)) || (wasPlain && given && (*given == value || name == "class")))
            keys.erase(propertyKey(name));
    }
    return validInstance(base, entity, keys, rules);
}

Entity withoutOverrides(const Entity& entity, const std::function<bool(const std::string&)>& isReset,
                        const EntityTypes& types, const Rules& rules)
{
    if (!typeOf(entity, types))
        return entity;
    const Entity base = baseOf(entity, types);
    Entity own = entity;
    // The fields of the controller that goes would be left behind as overrides.
    if (isReset("controller") && own.controller != base.controller) {
        switchController(own, base.controller, rules);
        own.fields = merged(own.fields, base.fields);
    }
    EntityKeys keys = overridesOf(own, base);
    std::erase_if(keys, [&](const std::string& key) { return isReset(key) && !isIdentityKey(key); });
    return validInstance(base, own, keys, rules);
}

Entity keepingOverrides(const Entity& before, const Entity& after, const EntityTypes& types)
{
    if (after.type.empty() || after.type != before.type)
        return after;
    const Entity base = baseOf(after, types);
    const EntityKeys given = differingKeys(base, Entity());
    EntityKeys keys = overridesOf(after, base);
    for (const std::string& key : differingKeys(before, base)) {
        if (given.contains(key))
            keys.insert(key);
    }
    return withOverrides(base, after, keys);
}

Entity placedInstance(const Level& level, const std::string& type, Cell cell, Cell draggedTo, const Rules& rules)
{
    Entity entity = level.types->at(type).instance(type);
    const Box tile = level.map.boundsOf(cell);
    Vec2 size = entity.box.empty() ? tile.size() : entity.box.size();
    for (int index = 0; entity.box.empty() && index < level.entities.size(); ++index) {
        if (const Entity& model = level.entities[index]; model.type == type) {
            size = model.box.size();
            if (!entity.sprite || entity.sprite->image.empty())
                entity.sprite = model.sprite;
            break;
        }
    }
    entity.box = heldWithinLimits(
        draggedTo == cell ? Box{tile.x + std::floor((tile.w - size.x) / 2), tile.bottom() - size.y, size.x, size.y}
                          : hull(tile, level.map.boundsOf(draggedTo)));
    if (entity.controller == "path" && waypointsOf(entity).empty()) {
        const Entity preset = presetEntity(level, entity.controller, cell, rules);
        setWaypoints(entity, waypointsOf(preset));
        changeWaypoints(entity, [&](Vec2 point) { return point + entity.box.position() - preset.box.position(); });
    }
    entity.name = copiesFor(level, {Entity{.name = type}}).front().name;
    return entity;
}

} // namespace tilestep
