#include "instances.h"

namespace tilestep {
namespace {

/// Calls `visit` with the key and the member of each value that is overridden whole.
template <typename Visit>
void forEachWholeMember(Visit visit)
{
    visit("controller", &Entity::controller);
    visit("resolver", &Entity::resolver);
    visit("options", &Entity::options);
    visit("mask", &Entity::mask);
    visit("sprite", &Entity::sprite);
    visit("group", &Entity::group);
    visit("solid", &Entity::solid);
    visit("deadly", &Entity::deadly);
    visit("graze", &Entity::graze);
    visit("max_damage", &Entity::maxDamage);
    visit("on_touch", &Entity::onTouch);
    visit("present", &Entity::present);
    visit("one_way", &Entity::oneWay);
    visit("mirror_mask", &Entity::mirrorMask);
}

void addDifferingMembers(EntityKeys& keys, const Object& a, const Object& b, const std::string& prefix)
{
    if (a == b)
        return;
    for (const auto& [key, value] : a) {
        if (const Value* other = b.find(key); !other || *other != value)
            keys.insert(prefix + key);
    }
    for (const auto& member : b) {
        if (!a.find(member.first))
            keys.insert(prefix + member.first);
    }
}

Object withOwnMembers(const Object& base, const Object& own, const EntityKeys& keys, const std::string& prefix)
{
    Object result;
    for (const auto& [key, value] : base) {
        if (const Value* chosen = keys.contains(prefix + key) ? own.find(key) : &value)
            result.append(key, *chosen);
    }
    for (const auto& [key, value] : own) {
        if (keys.contains(prefix + key) && !base.find(key))
            result.append(key, value);
    }
    return result;
}

void dropKeysThatFitNoField(EntityKeys& keys, const Entity& entity, const EntityType& type)
{
    for (const TypeField& field : type.fields) {
        if (const Value* value = entity.properties.find(field.name); value && !field.check(*value))
            keys.erase(propertyKey(field.name));
    }
}

} // namespace

const EntityType* typeOf(const Entity& entity, const EntityTypes& types)
{
    const auto found = entity.type.empty() ? types.end() : types.find(entity.type);
    return found == types.end() ? nullptr : &found->second;
}

Entity baseOf(const Entity& entity, const EntityTypes& types)
{
    const EntityType* type = typeOf(entity, types);
    return type ? type->instance(entity.type) : Entity{.type = entity.type};
}

EntityKeys differingKeys(const Entity& a, const Entity& b)
{
    EntityKeys keys;
    if (a.box.size() != b.box.size())
        keys.insert("box");
    forEachWholeMember([&](const char* key, auto member) {
        if (a.*member != b.*member)
            keys.insert(key);
    });
    addDifferingMembers(keys, a.fields, b.fields, "");
    addDifferingMembers(keys, a.properties, b.properties, propertyKey(""));
    return keys;
}

EntityKeys overridesOf(const Entity& entity, const Entity& base)
{
    EntityKeys keys = differingKeys(entity, base);
    keys.insert(entity.ownKeys.begin(), entity.ownKeys.end());
    return keys;
}

Entity withOverrides(const Entity& base, const Entity& own, const EntityKeys& keys)
{
    Entity result = base;
    result.name = own.name;
    result.box = keys.contains("box") || base.box.empty() ? own.box : base.box.at(own.box.position());
    forEachWholeMember([&](const char* key, auto member) {
        if (keys.contains(key))
            result.*member = own.*member;
    });
    result.fields = withOwnMembers(base.fields, own.fields, keys, "");
    result.properties = withOwnMembers(base.properties, own.properties, keys, propertyKey(""));
    result.ownKeys = keys;
    for (const std::string& key : differingKeys(result, base))
        result.ownKeys.erase(key);
    return result;
}

Result<> checkTypeFields(const Entity& entity, const EntityType& type)
{
    for (const TypeField& field : type.fields) {
        const Value* value = entity.properties.find(field.name);
        if (const auto checked = value ? field.check(*value) : Result<>(); !checked)
            return Error{.place = propertyKey(field.name), .cause = checked.error().cause};
    }
    return {};
}

void setTypes(Level& level, const EntityTypes& types)
{
    if (*level.types == types)
        return;
    for (int index = 0; index < level.entities.size(); ++index) {
        const Entity& entity = level.entities[index];
        const EntityType* was = typeOf(entity, *level.types);
        const EntityType* is = typeOf(entity, types);
        if (was == is || (was && is && *was == *is))
            continue;
        Entity followed = entity;
        if (is) {
            EntityKeys keys = overridesOf(entity, baseOf(entity, *level.types));
            dropKeysThatFitNoField(keys, entity, *is);
            followed = withOverrides(is->instance(entity.type), entity, keys);
        } else {
            followed.type.clear();
            followed.ownKeys.clear();
        }
        if (followed != entity)
            level.entities.edit(index) = std::move(followed);
    }
    level.types = types;
}

void inheritTypes(Level& level, const EntityTypes& inherited)
{
    if (inherited.empty())
        return;
    for (int index = 0; index < level.entities.size(); ++index) {
        Entity entity = level.entities[index];
        const Entity oldBase = baseOf(entity, *level.types);
        if (const Value* named = entity.properties.find("class");
            named && named->as<std::string>() && !typeOf(entity, inherited)) {
            // An instance of a template stays one if its class is only another that was imported.
            const auto found = inherited.find(*named->as<std::string>());
            if (found != inherited.end() && (entity.type.empty() || !found->second.entity.properties.find("class")))
                entity.type = found->first;
        }
        const EntityType* type = typeOf(entity, inherited);
        const EntityType* own = typeOf(entity, *level.types);
        if (!type || (own && *own == *type && entity.type == oldBase.type))
            continue;
        entity = withOwnKeysAsProperties(std::move(entity));
        const Entity base = type->instance(entity.type);
        EntityKeys keys = overridesOf(entity, oldBase);
        // An import gives an empty sprite to an object that has no picture.
        if (base.sprite && entity.sprite && entity.sprite->image.empty())
            keys.erase("sprite");
        if (!base.sprite && entity.sprite)
            keys.insert("sprite");
        for (const auto& property : entity.properties) {
            if (!base.properties.find(property.first))
                keys.insert(propertyKey(property.first));
        }
        dropKeysThatFitNoField(keys, entity, *type);
        level.entities.edit(index) = withOverrides(base, entity, keys);
    }
    for (const auto& [name, type] : inherited)
        level.types.edit().insert_or_assign(name, type);
}

std::set<std::string> inheritedTypeNames(const Level& level, const EntityTypes& shared)
{
    std::set<std::string> names;
    for (const auto& [name, type] : *level.types) {
        if (const auto found = shared.find(name); found != shared.end() && found->second == type)
            names.insert(name);
    }
    return names;
}

Level withoutTypes(Level level)
{
    level.types = {};
    for (int index = 0; index < level.entities.size(); ++index) {
        if (!level.entities[index].type.empty())
            level.entities.edit(index).ownKeys = {"controller"};
    }
    return level;
}

Entity withOwnKeysAsProperties(Entity entity)
{
    for (const char* key : {"on_touch", "present", "one_way", "mirror_mask"})
        moveIntoProperties(key, entity.fields, entity.properties);
    for (const std::string& key : std::exchange(entity.idleFields, {}))
        moveIntoProperties(key, entity.fields, entity.properties);
    const Value* type = entity.fields.find("type");
    if (type && (!entity.type.empty() || (type->as<std::string>() && *type != Value(""))))
        moveIntoProperties("type", entity.fields, entity.properties);
    if (!entity.type.empty())
        moveIntoProperties("without", entity.fields, entity.properties);
    return entity;
}

} // namespace tilestep
