#include "tiled_paths.h"

#include "formats/import/imported_types.h"
#include "formats/references.h"

#include <tilestep/io/json.h>

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace tilestep {

TiledPaths::TiledPaths(QString source, QString output, TiledProperties& properties)
    : m_source(std::move(source)), m_output(std::move(output)), m_properties(properties),
      m_staysInFolder(
          leadToSameFile(QFileInfo(absolutePath(m_source)).path(), QFileInfo(absolutePath(m_output)).path()))
{
}

std::string TiledPaths::rebased(const std::string& reference)
{
    // A colon marks a drive or a URL.
    if (m_staysInFolder || reference.empty() || reference.starts_with('/') || reference.find(':') != std::string::npos)
        return reference;
    const auto [known, isNew] = m_known.try_emplace(reference);
    if (isNew)
        known->second = referenceTo(referencedPath(m_source, reference), m_output).toStdString();
    return known->second;
}

Object TiledPaths::rebasedProperty(Object typed)
{
    const std::string type = textMember(typed, "type");
    if (type == "file") {
        typed.set("value", rebased(textMember(typed, "value")));
    } else if (type == "class" || type == "list") {
        const std::vector<Object> parts = m_properties.typedMembers(typed);
        const Value moved = valuesOf(parts, [this](const Object& part) { return rebasedProperty(part); });
        if (moved != Value::arrayOf(parts))
            typed.set("value", moved);
    } else if (const std::string name = textMember(typed, "name");
               name == "tilestep_entity" || name == kExportedTypesKey) {
        // An export of ours names the sprites of an entity, or of the types, within this text.
        const auto withSpriteRebased = [this](const Value& described) {
            const Value* sprite = described.as<Object>() ? described.as<Object>()->find("sprite") : nullptr;
            return sprite ? Value(overridden(*described.as<Object>(), {{"sprite", rebasedIn(*sprite)}})) : described;
        };
        const auto parsed = parseJson(textMember(typed, "value"));
        if (!parsed || !parsed->root.as<Object>())
            return typed;
        Object types;
        for (const auto& [key, member] : *parsed->root.as<Object>())
            types.append(key, withSpriteRebased(member));
        if (const Value moved = name == kExportedTypesKey ? Value(types) : withSpriteRebased(parsed->root);
            moved != parsed->root)
            typed.set("value", toJsonLine(moved));
    }
    return typed;
}

Value TiledPaths::rebasedIn(const Value& part)
{
    constexpr std::array<std::string_view, 4> kPaths{"source", "image", "template", "target"};
    constexpr std::array<std::string_view, 10> kParts{"layers",         "tilesets", "tiles",  "objects",
                                                      "objectgroup",    "wangsets", "colors", "terrains",
                                                      "editorsettings", "export"};
    if (const auto* list = part.as<Array>(); list && !m_staysInFolder)
        return valuesOf(*list, [this](const Value& element) { return rebasedIn(element); });
    if (m_staysInFolder || !part.as<Object>())
        return part;
    Object object;
    for (const auto& [key, member] : *part.as<Object>()) {
        // Before version 1.2, JSON had the tiles by number.
        const bool isPart = std::ranges::count(kParts, key) > 0 || (!key.empty() && key[0] >= '0' && key[0] <= '9');
        if (member.as<std::string>() && std::ranges::count(kPaths, key) > 0)
            object.append(key, rebased(*member.as<std::string>()));
        else
            object.append(key, isPart ? rebasedIn(member) : member);
    }
    std::vector<Object> typed = typedPropertiesOf(object);
    for (Object& property : typed)
        property = rebasedProperty(property);
    if (typed != typedPropertiesOf(object))
        setTypedProperties(object, typed);
    return object;
}

void setTypedProperties(Object& holder, const std::vector<Object>& typed)
{
    const Value* old = holder.find("properties");
    if (!old || !old->as<Object>()) {
        if (typed.empty())
            holder.erase("properties");
        else
            holder.set("properties", Value::arrayOf(typed));
        return;
    }
    Object values;
    Object types;
    for (const Object& property : typed) {
        values.append(textMember(property, "name"), *property.find("value"));
        types.append(textMember(property, "name"), textMember(property, "type"));
    }
    holder.set("properties", std::move(values));
    if (holder.find("propertytypes"))
        holder.set("propertytypes", std::move(types));
}

} // namespace tilestep
