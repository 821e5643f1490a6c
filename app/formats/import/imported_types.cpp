#include "imported_types.h"

#include "formats/references.h"
#include "imported_objects.h"

#include <tilestep/io/type_json.h>
#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

EntityType typeOfImported(const ImportedMap& imported, const ImportedType& described)
{
    const Entity sample = entityOfSample(imported, described.sample);
    EntityType type{.entity = {.sprite = sample.sprite, .properties = sample.properties}};
    if (described.hasSize && checkBox(sample.box))
        type.entity.box = sample.box.at({});
    if (sample.sprite->image.empty() && !described.color.empty())
        type.entity.sprite->unknown.set("color", described.color);
    for (TypeField field : described.fields) {
        const Value* fallback = sample.properties.find(field.name);
        if (field.name.empty() || !fallback || !field.check(*fallback) || type.field(field.name))
            continue;
        field.fallback = *fallback;
        // A null stays among the properties, where the objects have it too.
        if (!fallback->isNull())
            type.entity.properties.erase(field.name);
        type.fields.push_back(std::move(field));
    }
    return type;
}

/// A field that one object has a value of another kind for is only a property.
void dropFieldsThatDoNotFit(EntityType& type, const Entity& entity)
{
    std::erase_if(type.fields, [&](const TypeField& field) {
        const Value* value = entity.properties.find(field.name);
        const bool fits = !value || field.check(*value);
        if (!fits)
            type.entity.properties.set(field.name, field.fallback);
        return !fits;
    });
}

} // namespace

void takeImportedTypes(const ImportedMap& imported, Level& level)
{
    EntityTypes types;
    for (const auto& [name, described] : imported.types) {
        if (!name.empty())
            types.emplace(name, typeOfImported(imported, described));
    }
    for (const Entity& entity : *level.entities) {
        if (entity.type.empty())
            continue;
        if (!types.contains(entity.type))
            types.emplace(entity.type, typeOfImported(imported, {.sample = {.type = entity.type}}));
        dropFieldsThatDoNotFit(types.at(entity.type), entity);
    }
    for (Entity& entity : level.entities.edit()) {
        const EntityType* type = typeOf(entity, types);
        if (!type)
            continue;
        if (entity.sprite == Sprite() && type->entity.sprite->image.empty())
            entity.sprite = type->entity.sprite;
        // A size that is the difference of two places is off in its last digits.
        if ((entity.box.size() - type->entity.box.size()).length() < 1e-9 && !type->entity.box.empty())
            entity.box = type->entity.box.at(entity.box.position());
        entity = asInstance(entity, types);
    }
    level.types = std::move(types);
}

Level withImportedKeysStated(Level level)
{
    for (int index = 0; index < level.entities.size(); ++index) {
        if (level.entities[index].type.empty())
            continue;
        Entity& entity = level.entities.edit(index);
        entity.ownKeys.insert({"box", "controller"});
        if (entity.sprite && !entity.sprite->image.empty())
            entity.ownKeys.insert("sprite");
        for (const auto& property : entity.properties)
            entity.ownKeys.insert(propertyKey(property.first));
    }
    return level;
}

Value exportedTypes(const Level& level, OutputFiles& files)
{
    Level part{.types = level.types};
    changeImagePaths(part, [&](const QString& image) { return toQt(files.refer(image.toStdString())); });
    return level.types->empty() ? Value() : Value(writeTypes(*part.types));
}

void takeExportedTypes(Level& level, const QString& path, const Rules& rules)
{
    const Value* json = level.unknown->find(kExportedTypesKey);
    if (!json)
        return;
    Level part{.types = readTypes(Field(*json, std::string(kExportedTypesKey)), rules)};
    changeImagePaths(part, [&](const QString& image) { return referencedPath(path, image.toStdString()); });
    level.unknown.edit().erase(kExportedTypesKey);
    for (const Entity& entity : *level.entities) {
        if (typeOf(entity, *part.types))
            dropFieldsThatDoNotFit(part.types.edit().at(entity.type), entity);
    }
    level.types = part.types;
    for (Entity& entity : level.entities.edit()) {
        entity.ownKeys.clear();
        entity = asInstance(entity, *level.types);
    }
}

} // namespace tilestep
