#include "tiled_reader.h"

#include <tilestep/geometry/text.h>

#include <QFileInfo>

namespace tilestep {
namespace {

/// Adds or replaces the field for a typed property. A class or a list stays a plain property.
void declareTiledField(std::vector<TypeField>& fields, const Object& property, TiledProperties& properties)
{
    using Kind = TypeField::Kind;
    TypeField field{.name = textMember(property, "name")};
    const std::string type = textMember(property, "type");
    const auto custom = properties.classes().find(textMember(property, "propertytype"));
    if (type == "class" || type == "list")
        return;
    if (type == "int" || type == "float")
        field.kind = Kind::Number;
    else if (type == "bool" || type == "color")
        field.kind = type == "bool" ? Kind::Flag : Kind::Colour;
    else if (type == "object")
        field = {.name = field.name, .kind = Kind::Reference, .storage = TypeField::Storage::Id};
    else if (custom != properties.classes().end() && !custom->second.choices.empty())
        field = {.name = field.name, .kind = Kind::Choice, .choices = custom->second.choices};
    const auto same = std::ranges::find(fields, field.name, &TypeField::name);
    (same == fields.end() ? fields.emplace_back() : *same) = std::move(field);
}

/// Null unless the project has such a class, and objects may have it.
const TiledClass* tiledClassOfObjects(const std::string& name, TiledProperties& properties)
{
    const auto found = properties.classes().find(name);
    return found != properties.classes().end()
                   && (found->second.uses.empty() || std::ranges::count(found->second.uses, "object") > 0)
               ? &found->second
               : nullptr;
}

ImportedType typeOfTiledSample(ImportedObject sample, TiledProperties& properties)
{
    ImportedType type{.sample = std::move(sample)};
    if (const TiledClass* described = tiledClassOfObjects(type.sample.type, properties)) {
        type.color = described->color;
        for (const Value& member : described->members)
            declareTiledField(type.fields, *member.as<Object>(), properties);
    }
    return type;
}

} // namespace

void readTiledClassTypes(TiledReading& reading)
{
    constexpr std::size_t kMostTypes = 4096;
    TiledProperties& properties = reading.properties;
    reading.imported.classesAreTypes = true;
    for (const auto& entry : properties.classes()) {
        const std::string& name = entry.first;
        if (!tiledClassOfObjects(name, properties) || reading.imported.types.size() >= kMostTypes)
            continue;
        // A class that no object has must not keep the map from opening.
        if (const auto defaults = guarded([&] { return properties.withDefaults({}, name, "object"); }))
            reading.imported.types.try_emplace(name,
                                               typeOfTiledSample({.type = name, .properties = *defaults}, properties));
    }
}

std::string addTiledTemplateType(TiledReading& reading, const QString& file, ImportedObject sample, const Object& keys)
{
    constexpr std::size_t kMostFields = 1000;
    ImportedType type = typeOfTiledSample(std::move(sample), reading.properties);
    type.hasSize = true;
    for (const Object& property : typedPropertiesOf(keys)) {
        if (type.fields.size() < kMostFields)
            declareTiledField(type.fields, property, reading.properties);
    }
    const QFileInfo info(file);
    const auto isTaken = [&](const std::string& name) {
        return name.empty() || reading.imported.types.contains(name) || tiledClassOfObjects(name, reading.properties);
    };
    std::string name = info.completeBaseName().toStdString();
    for (int number = 1; isTaken(name); ++number)
        name = concat(info.fileName().toStdString(), number > 1 ? concat(" ", number) : "");
    reading.imported.types.emplace(name, std::move(type));
    return name;
}

} // namespace tilestep
