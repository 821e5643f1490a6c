#include "entity_json.h"

#include "looks_json.h"
#include "rule_json.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

Sprite readSprite(const Field& field)
{
    if (field.value().as<std::string>())
        return {.image = field.text()};
    Members members(field);
    Sprite sprite;
    members.read("image", sprite.image);
    members.read("offset", sprite.offset);
    members.read("rect", sprite.rect);
    members.read("size", sprite.size);
    sprite.unknown = members.rest(std::array<std::string_view, 1>{"animations"});
    if (!kCompact) // there, they are passed on as they were written
        takeLooks(sprite);
    return sprite;
}

Value writeSprite(const Sprite& sprite)
{
    Object object;
    addUnless(object, "image", sprite.image);
    if (sprite.rect)
        object.append("rect", toValue(*sprite.rect));
    addUnless(object, "offset", sprite.offset);
    if (sprite.size)
        object.append("size", *sprite.size);
    if (!kCompact)
        writeLooks(object, sprite);
    return merged(object, sprite.unknown);
}

/// A whole box, or a position for the size that the entity has from its type. Adds "box" to `stated` if it gives a
/// size.
void readInstanceBox(Entity& entity, const Field& field, Members& members, bool isTypeKnown, EntityKeys& stated)
{
    auto place = members.find("box");
    if (place && !place->value().asPoint()) {
        entity.box = place->box();
        stated.insert("box");
        return;
    }
    if (!place)
        place = members.find("at");
    const Vec2 position = (place ? *place : members.require("box")).point();
    if (const auto size = members.find("size")) {
        entity.box = {0, 0, size->point().x, size->point().y};
        stated.insert("box");
    } else if (entity.box.empty()) {
        field.child(field.value(), field.object().find("box") ? "box" : "at")
            .refuse(concat("a position needs a size, but ",
                           isTypeKnown ? concat("the type \"", entity.type, "\" has none")
                                       : concat("there is no type \"", entity.type,
                                                "\" to give one. If that is a project's type, open the project")));
    }
    entity.box = entity.box.at(position);
}

Entity readInstance(const Field& field, Members& members, int version, const Rules& rules, const EntityTypes& types)
{
    const Entity base = baseOf({.type = members.require("type").text()}, types);
    const EntityType* type = typeOf(base, types);
    Entity entity = base;
    entity.name = members.require("name").text();
    EntityKeys stated;
    readInstanceBox(entity, field, members, type != nullptr, stated);
    if (const auto without = members.find("without")) {
        const std::vector<std::string> dropped = without->texts();
        stated.insert(dropped.begin(), dropped.end());
        EntityKeys kept = differingKeys(entity, Entity());
        for (const std::string& key : dropped)
            kept.erase(key);
        entity = withOverrides({.type = entity.type}, entity, kept);
    }
    readEntityKeys(entity, field, members, version, rules);
    for (const auto& [key, value] : field.object()) {
        constexpr std::array<std::string_view, 7> kNoOverrides{"name", "type",    "box",       "at",
                                                               "size", "without", "properties"};
        if (!value.isNull() && std::ranges::count(kNoOverrides, key) == 0)
            stated.insert(key);
    }
    if (const auto properties = members.find("properties")) {
        for (const auto& property : properties->object())
            stated.insert(propertyKey(property.first));
    }
    if (type)
        field.require(checkTypeFields(entity, *type));
    stated.merge(differingKeys(entity, base));
    return withOverrides(base, entity, stated);
}

/// What an instance writes to say that it does not have what its type has.
const Object& valuesForNothing()
{
    static const Object values{{"resolver", ""},  {"options", Object()}, {"group", ""},     {"one_way", false},
                               {"present", true}, {"on_touch", Array()}, {"deadly", false}, {"graze", 0},
                               {"max_damage", 0}, {"mirror_mask", false}};
    return values;
}

Object writeInstance(const Entity& entity, const Entity& base)
{
    EntityKeys left = overridesOf(entity, base);
    // Beside a position, a user's own `size` would be read as the box's.
    const bool hasSize = left.erase("box") > 0 || entity.fields.find("size");
    Object object{{"name", entity.name},
                  {"type", entity.type},
                  {"box", hasSize ? toValue(entity.box) : Value(entity.box.position())}};
    for (const auto& [key, value] : merged(writeEntityKeys(entity), valuesForNothing())) {
        if (key != "properties" && left.erase(key) > 0)
            object.append(key, value);
    }
    Object properties;
    for (const auto& [key, value] : entity.properties) {
        if (left.erase(propertyKey(key)) > 0)
            properties.append(key, value);
    }
    addUnless(object, "properties", properties);
    if (!left.empty())
        object.append("without", Value::arrayOf(left));
    return object;
}

} // namespace

void readEntityKeys(Entity& entity, const Field& field, Members& members, int version, const Rules& rules)
{
    members.read("controller", entity.controller);
    members.read("resolver", entity.resolver);
    members.read("options", entity.options);
    members.read("group", entity.group);
    members.read("deadly", entity.deadly);
    members.read("graze", entity.graze, 0, INT32_MAX);
    members.read("max_damage", entity.maxDamage, 0, limits::kCoordinate);
    if (const auto properties = members.find("properties"))
        entity.properties = merged(properties->object(), entity.properties);
    members.read("solid", entity.solid);
    members.read("mask", entity.mask);
    if (const auto sprite = members.find("sprite"))
        entity.sprite = readSprite(*sprite);
    if (version >= 2) {
        members.read("present", entity.present);
        members.read("one_way", entity.oneWay);
        members.read("mirror_mask", entity.mirrorMask);
        if (const auto onTouch = members.find("on_touch"))
            entity.onTouch = readTouchRules(*onTouch);
    }
    std::vector<std::string_view> fieldNames;
    for (const Setting& declared : field.require(rules.controller(entity.controller))->fields) {
        if (declared.formatVersion <= version)
            fieldNames.push_back(declared.name);
        else if (field.object().find(declared.name))
            entity.idleFields.insert(declared.name);
    }
    Object own = members.rest(fieldNames);
    for (const auto& [key, value] : entity.fields) {
        if (const Value* given = own.find(key); !given || given->isNull())
            own.set(key, value);
    }
    entity.fields = std::move(own);
}

Entity readEntity(const Field& field, int version, const Rules& rules, const EntityTypes& types)
{
    Members members(field);
    // A `type` that is no name is the user's own.
    const Value* type = version >= 2 ? field.object().find("type") : nullptr;
    Entity entity;
    if (type && type->as<std::string>() && *type != Value("")) {
        entity = readInstance(field, members, version, rules, types);
    } else {
        if (!type && !types.empty())
            std::ignore = members.find("type"); // so that a misspelling of it is noted
        entity = {.name = members.require("name").text(), .box = members.require("box").box()};
        readEntityKeys(entity, field, members, version, rules);
    }
    field.require(rules.check(entity));
    return entity;
}

Object writeEntityKeys(const Entity& entity)
{
    Object object{{"controller", entity.controller}};
    addUnless(object, "resolver", entity.resolver);
    addUnless(object, "options", entity.options);
    object = merged(object, entity.fields);
    addUnless(object, "group", entity.group);
    if (entity.solid)
        object.append("solid", *entity.solid);
    addUnless(object, "one_way", entity.oneWay);
    addUnless(object, "present", entity.present, true);
    if (!entity.onTouch.empty())
        object.append("on_touch", writeTouchRules(entity.onTouch));
    addUnless(object, "deadly", entity.deadly);
    addUnless(object, "graze", entity.graze);
    addUnless(object, "max_damage", entity.maxDamage);
    if (entity.sprite)
        object.append("sprite", writeSprite(*entity.sprite));
    if (entity.mask)
        object.append("mask", Object{{"rows", Value::arrayOf(entity.mask->toRows())}});
    addUnless(object, "mirror_mask", entity.mirrorMask);
    addUnless(object, "properties", entity.properties);
    return object;
}

Object writeEntity(const Entity& entity, int version, const EntityTypes& types)
{
    if (!entity.type.empty())
        return writeInstance(withOwnKeysAsProperties(entity), baseOf(entity, types));
    return merged({{"name", entity.name}, {"box", toValue(entity.box)}},
                  version >= 2 ? writeEntityKeys(withOwnKeysAsProperties(entity)) : writeEntityKeys(entity));
}

} // namespace tilestep
