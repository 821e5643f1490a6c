#include "tiled_properties.h"

#include <tilestep/geometry/text.h>

#include <algorithm>
#include <cmath>

namespace tilestep {
namespace {

constexpr std::size_t kMostTiledProperties = 10'000;

/// Tiled writes each item of a list with its type, and other programs may not.
Object typedListItem(const Value& item)
{
    const auto* object = item.as<Object>();
    return object && object->find("value") ? *object : typedValue(item);
}

} // namespace

bool hasMember(const Object& object, std::string_view key)
{
    return object.find(key) && !object.find(key)->isNull();
}

std::string textMember(const Object& object, std::string_view key)
{
    const Value* value = object.find(key);
    return value && value->as<std::string>() ? *value->as<std::string>() : std::string();
}

double numberMember(const Object& object, std::string_view key, double fallback)
{
    const Value* value = object.find(key);
    return value && value->as<Number>() ? value->as<Number>()->value : fallback;
}

std::vector<Object> objectsMember(const Object& object, std::string_view key)
{
    std::vector<Object> objects;
    if (const Value* list = object.find(key); list && list->as<Array>()) {
        for (const Value& element : *list->as<Array>()) {
            if (element.as<Object>())
                objects.push_back(*element.as<Object>());
        }
    }
    return objects;
}

Object overridden(Object object, const Object& overrides)
{
    for (const auto& [key, value] : overrides)
        object.set(key, value);
    return object;
}

Object typedValue(const Value& plain)
{
    if (const auto* number = plain.as<Number>()) {
        const bool isInt = number->value == std::trunc(number->value) && std::abs(number->value) <= INT32_MAX;
        return {{"type", isInt ? "int" : "float"}, {"value", plain}};
    }
    if (const auto* items = plain.as<Array>())
        return {{"type", "list"}, {"value", valuesOf(*items, typedListItem)}};
    if (plain.as<bool>() || plain.as<Object>())
        return {{"type", plain.as<bool>() ? "bool" : "class"}, {"value", plain}};
    return {{"type", "string"}, {"value", plain.as<std::string>() ? plain : Value("")}};
}

std::vector<Object> typedPropertiesOf(const Object& holder)
{
    const Value* properties = holder.find("properties");
    if (!properties || !properties->as<Object>())
        return objectsMember(holder, "properties");
    // Before version 1.2, JSON had them by name, and their types apart from them.
    const Value* types = holder.find("propertytypes");
    std::vector<Object> typed;
    for (const auto& [name, value] : *properties->as<Object>()) {
        typed.push_back(merged({{"name", name}}, typedValue(value)));
        if (const Value* type = types && types->as<Object>() ? types->as<Object>()->find(name) : nullptr)
            typed.back().set("type", *type);
    }
    return typed;
}

Object TiledProperties::read(Members& members)
{
    const auto field = members.find("properties");
    if (!field)
        return {};
    if (const auto* byName = field->value().as<Object>()) {
        if (byName->end() - byName->begin() > std::ptrdiff_t{kMostTiledProperties})
            field->refuse(concat("past the limit of ", kMostTiledProperties, " properties"));
        return *byName;
    }
    Object properties;
    for (const Field& element : field->elements(kMostTiledProperties)) {
        const std::string name = Members(element).require("name").text();
        properties.set(name, plainValue(element.object(), 0));
        m_declarations[name] = element.object();
    }
    return properties;
}

Object TiledProperties::withDefaults(Object own, const std::string& className, std::string_view use)
{
    const TiledClass* described = classNamed(className);
    if (!described || (!described->uses.empty() && std::ranges::count(described->uses, use) == 0))
        return own;
    return merged(std::move(own), defaultsOf(*described, 0));
}

std::vector<Object> TiledProperties::typedMembers(const Object& property)
{
    const Value* value = property.find("value");
    if (!value || !value->as<Object>())
        return objectsMember(property, "value");
    const TiledClass* described = classNamed(textMember(property, "propertytype"));
    const Array none;
    std::vector<Object> typed;
    for (const auto& [name, member] : *value->as<Object>()) {
        Object& entry = typed.emplace_back(merged({{"name", name}}, typedValue(member)));
        for (const Value& declared : described ? described->members : none) {
            if (textMember(*declared.as<Object>(), "name") == name)
                entry = overridden(*declared.as<Object>(), {{"value", *entry.find("value")}});
        }
    }
    return typed;
}

const Object* TiledProperties::declarationOf(const std::string& name) const
{
    const auto found = m_declarations.find(name);
    return found == m_declarations.end() ? nullptr : &found->second;
}

const TiledClass* TiledProperties::classNamed(const std::string& name)
{
    if (name.empty())
        return nullptr;
    const auto found = classes().find(name);
    return found == classes().end() ? nullptr : &found->second;
}

const std::map<std::string, TiledClass>& TiledProperties::classes()
{
    if (!m_classes)
        m_classes = readTiledProject(m_mapPath, m_imported);
    return *m_classes;
}

Object TiledProperties::defaultsOf(const TiledClass& described, int depth)
{
    Object defaults;
    for (const Value& member : described.members) {
        const std::string name = textMember(*member.as<Object>(), "name");
        defaults.set(name, plainValue(*member.as<Object>(), depth));
        m_declarations.try_emplace(name, *member.as<Object>());
    }
    return defaults;
}

Value TiledProperties::plainValue(const Object& property, int depth)
{
    // Classes may hold each other, so a small project could take any amount of memory.
    constexpr std::int64_t kMostValues = 4'000'000;
    constexpr int kDeepestDefaults = 8;
    if (++m_valueCount > kMostValues)
        throw ParseError({.cause = concat("past the limit of ", kMostValues, " properties in all")});
    if (textMember(property, "type") == "class") {
        Object members;
        for (const Object& member : typedMembers(property))
            members.set(textMember(member, "name"), plainValue(member, depth + 1));
        const TiledClass* described = classNamed(textMember(property, "propertytype"));
        return described && depth < kDeepestDefaults ? merged(members, defaultsOf(*described, depth + 1)) : members;
    }
    const Value* value = property.find("value");
    if (value && value->as<Array>())
        return valuesOf(*value->as<Array>(),
                        [&](const Value& item) { return plainValue(typedListItem(item), depth + 1); });
    return value ? *value : Value();
}

} // namespace tilestep
