#include "type_tuning.h"

#include "document/edits/instance_edits.h"
#include "pairing.h"

namespace tilestep {
namespace {

/// These change member by member, so that the source can go on adding to them.
bool isTunedByMember(std::string_view key)
{
    return key == "fields" || key == "properties";
}

Object objectUnder(const Object& keys, std::string_view key)
{
    const Value* value = keys.find(key);
    return value && value->as<Object>() ? *value->as<Object>() : Object();
}

Object changesToType(const Object& from, const Object& to, bool isTop = true)
{
    Object changes;
    for (const auto& member : merged(to, from)) {
        const std::string& key = member.first;
        const Value* was = from.find(key);
        const Value* is = to.find(key);
        if (isTop && isTunedByMember(key))
            addUnless(changes, key.c_str(), changesToType(objectUnder(from, key), objectUnder(to, key), false));
        else if (!is || (was ? *was != *is : !is->isNull()))
            changes.append(key, is ? *is : Value());
    }
    return changes;
}

Object withChangesToType(Object keys, const Object& changes, bool isTop = true)
{
    for (const auto& [key, value] : changes) {
        if (isTop && isTunedByMember(key) && value.as<Object>())
            keys.set(key, withChangesToType(objectUnder(keys, key), *value.as<Object>(), false));
        else if (value.isNull())
            keys.erase(key);
        else
            keys.set(key, value);
    }
    return keys;
}

/// The one type of `types` that `others` lacks, and that has this class.
const std::string* soleTypeOfClass(const Value& name, const EntityTypes& types, const EntityTypes& others)
{
    const std::string* found = nullptr;
    for (const auto& [candidate, type] : types) {
        const Value* own = others.contains(candidate) ? nullptr : type.entity.properties.find("class");
        if (own && *own == name && std::exchange(found, &candidate))
            return nullptr;
    }
    return found;
}

} // namespace

Object typeTuningOf(const LevelVersions& versions, const LevelKeys& keys)
{
    const EntityTypes& edited = *versions.edited.types;
    const EntityTypes& original = *versions.original.types;
    const EntityTypes& written = *versions.written.types;
    Object tuning;
    for (const auto& [name, type] : edited) {
        if (original.contains(name) && original.at(name) == type)
            continue;
        const Object changes =
            changesToType(written.contains(name) ? keys.of(written.at(name)) : Object(), keys.of(type));
        if (!changes.empty() || !written.contains(name))
            tuning.append(name, changes);
    }
    for (const auto& entry : written) {
        if (!edited.contains(entry.first) && original.contains(entry.first))
            tuning.append(entry.first, Value());
    }
    return tuning;
}

void applyTypeTuning(Level& level, const Field& tuning, const LevelKeys& keys)
{
    EntityTypes types = *level.types;
    for (const auto& [name, changes] : tuning.object()) {
        const Field place = tuning.child(changes, name);
        if (name.empty())
            tuning.refuse("each type needs a name");
        if (changes.isNull())
            types.erase(name);
        else
            types.insert_or_assign(
                name,
                keys.type(withChangesToType(types.contains(name) ? keys.of(types.at(name)) : Object(), place.object()),
                          place));
    }
    followTypes(level, types, keys.rules);
}

void followTypes(Level& level, const EntityTypes& types, const Rules& rules)
{
    const Shared<EntityTypes> before = level.types;
    for (const auto& [name, type] : *before) {
        const Value* own = types.contains(name) ? nullptr : type.entity.properties.find("class");
        if (const std::string* renamed =
                own && soleTypeOfClass(*own, *before, types) ? soleTypeOfClass(*own, types, *before) : nullptr)
            renameType(level, name, *renamed);
    }
    changeTypes(level, types, rules);
}

void restoreTypes(Level& level, const Level& original, const Rules& rules)
{
    const Level edited = level;
    followTypes(level, *original.types, rules);
    const Pairs pairs = edited.types->empty() ? Pairs() : pairEntities(edited, original);
    for (int index = 0; index < std::ssize(pairs); ++index) {
        const Entity& entity = edited.entities[index];
        const EntityType* type = typeOf(entity, *edited.types);
        if (!type || type->entity.properties.find("class"))
            continue;
        const bool hasClass = entity.properties.find("class") != nullptr;
        if (!pairs[index]) {
            if (!hasClass)
                level.entities.edit(index).properties.set("class", entity.type);
            continue;
        }
        const Entity& was = original.entities[*pairs[index]];
        if (was.type == entity.type && (hasClass || !was.properties.find("class")))
            continue;
        // The source knows nothing of this type, so its object keeps all that the entity does not override.
        Object properties = was.properties;
        const EntityKeys own = overridesOf(entity, type->instance(entity.type));
        for (const auto& [name, value] : entity.properties) {
            if (own.contains(propertyKey(name)))
                properties.set(name, value);
        }
        level.entities.edit(index).properties = std::move(properties);
    }
}

void guessTypeTuning(Level& fresh, const Level& old, const Rules& rules)
{
    const Shared<EntityTypes> imported = fresh.types;
    EntityTypes types = *imported;
    for (const auto& [name, was] : *old.types) {
        const auto [entry, isUsers] = types.try_emplace(name, was);
        if (isUsers)
            continue;
        const EntityType is = std::exchange(entry->second, {was.entity, entry->second.fields});
        Entity& entity = entry->second.entity;
        entity.box = is.entity.box.empty() ? entity.box : is.entity.box;
        entity.sprite = is.entity.sprite && !is.entity.sprite->image.empty() ? is.entity.sprite : entity.sprite;
        entity.properties = is.entity.properties;
        for (const TypeField& field : was.fields) {
            if (!is.field(field.name) && !entity.properties.find(field.name))
                entry->second.fields.push_back(field);
        }
    }
    changeTypes(fresh, types, rules);
    const Pairs pairs = pairEntities(old, fresh);
    for (int index = 0; index < old.entities.size(); ++index) {
        const std::string& type = old.entities[index].type;
        if (pairs[index] && types.contains(type) && !imported->contains(type)) {
            Entity& entity = fresh.entities.edit(*pairs[index]);
            entity = withType(entity, type, types, rules);
        }
    }
}

} // namespace tilestep
