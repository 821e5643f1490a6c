#include "type_edits.h"

#include "document/document.h"
#include "formats/import/source_id.h"
#include "formats/strings.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

using ChangeLevel = std::function<void(Level&)>;

/// Applies `change` to the shared types, as a level with nothing else, and to each room. `applies` picks among them.
void editLevelsWithTypes(Document& document, const QString& text,
                         const std::function<bool(const EntityTypes&)>& applies, const ChangeLevel& change,
                         const QString& gesture = {}, const ChangeLevel& changeInHand = {})
{
    const auto changeOne = [&](Level& level, bool isInHand) {
        change(level);
        if (isInHand && changeInHand)
            changeInHand(level);
    };
    if (!document.project())
        return document.edit(
            text, [&](Level& level) { changeOne(level, true); }, gesture);
    const auto changeAll = [&](Project& project) {
        Level shared{.types = project.shared->types};
        if (applies(*shared.types))
            change(shared);
        project.shared.edit().types = *shared.types;
        Shared<EntityTypes> latest = shared.types;
        for (int room = 0; room < project.size(); ++room) {
            if (project[room].failure)
                continue;
            Level level = project[room].level;
            if (applies(*level.types))
                changeOne(level, room == document.room());
            // A shared type shows again where a room's own has gone from its name.
            for (const auto& [name, type] : *shared.types) {
                if (!level.types->contains(name)) {
                    EntityTypes types = *level.types;
                    types.emplace(name, type);
                    changeTypes(level, types, document.rules());
                }
            }
            // Most rooms have the same types, and then need only one copy.
            if (level.types == latest)
                level.types = latest;
            latest = level.types;
            if (level != project[room].level)
                project.rooms[room].edit().level = level;
        }
    };
    document.editProject(text, changeAll, gesture);
}

void editLevelsWithType(Document& document, const QString& text, const std::string& name, const ChangeLevel& change,
                        const QString& gesture = {})
{
    const EntityType type = document.level().types->at(name);
    const auto hasIt = [&](const EntityTypes& types) { return types.contains(name) && types.at(name) == type; };
    editLevelsWithTypes(document, text.arg(toQt(name)), hasIt, change, gesture);
}

/// Gives a level `type` under `name`, and each instance what `carry` makes of its values and its overrides.
void replaceType(Level& level, const std::string& name, const EntityType& type,
                 const std::function<void(Entity&, EntityKeys&)>& carry)
{
    const Entity oldBase = level.types->at(name).instance(name);
    const Entity base = type.instance(name);
    for (int index = 0; index < level.entities.size(); ++index) {
        if (level.entities[index].type != name)
            continue;
        Entity entity = level.entities[index];
        EntityKeys keys = overridesOf(entity, oldBase);
        carry(entity, keys);
        level.entities.edit(index) = withOverrides(base, entity, keys);
    }
    level.types.edit()[name] = type;
}

std::string addType(Document& document, const std::string& wanted, const EntityType& type,
                    const std::function<void(Level&, const std::string&)>& inHand)
{
    std::string name = wanted;
    for (int number = 2; hasTypeNamed(document, name); ++number)
        name = concat(wanted, number);
    const auto add = [&](Level& level) {
        EntityTypes types = *level.types;
        types.emplace(name, type);
        changeTypes(level, types, document.rules());
    };
    editLevelsWithTypes(
        document, Document::tr("Add type %1").arg(toQt(name)), [](const EntityTypes&) { return true; }, add, {},
        [&](Level& level) { inHand(level, name); });
    return name;
}

EntityType typeLike(Entity entity)
{
    entity.type = "-"; // so that all keys that a type cannot have are moved
    entity = withOwnKeysAsProperties(std::move(entity));
    entity.name = entity.type = {};
    entity.ownKeys.clear();
    entity.box = entity.box.at({});
    // Waypoints are places in one level, and the others are each entity's own or would be read as the type's.
    for (const std::string_view key :
         std::initializer_list<std::string_view>{kSourceIdKey, "points", "size", "fields", "at"})
        entity.fields.erase(key);
    entity.properties.erase("iid");
    EntityType type{.entity = entity};
    for (const auto& [name, value] : entity.properties) {
        using Kind = TypeField::Kind;
        for (const Kind kind : {Kind::Number, Kind::Flag, Kind::Point, Kind::Colour, Kind::Text}) {
            const TypeField field{name, kind, value};
            if (name.empty() || name == "class" || value.isNull() || !field.check(value)
                || (kind == Kind::Colour && value == Value("")))
                continue;
            type.fields.push_back(field);
            type.entity.properties.erase(name);
            break;
        }
    }
    return type;
}

/// Absent if the field cannot hold anything like it.
std::optional<Value> convertedFor(const TypeField& field, const Value& value)
{
    Value converted = value;
    bool isNumber = false;
    if (field.kind == TypeField::Kind::Text && (value.as<Number>() || value.as<bool>()))
        converted = value.summary();
    if (field.kind == TypeField::Kind::Number && value.as<std::string>()) {
        const double number = toQt(*value.as<std::string>()).toDouble(&isNumber);
        converted = isNumber && std::isfinite(number) ? Value(number) : value;
    }
    return field.check(converted) ? std::optional(converted) : std::nullopt;
}

Value usualValueOf(const TypeField& field)
{
    switch (field.kind) {
    case TypeField::Kind::Number: return 0;
    case TypeField::Kind::Flag: return false;
    case TypeField::Kind::Choice: return field.choices.front();
    case TypeField::Kind::Colour: return "#ffffff";
    case TypeField::Kind::Point: return Vec2{};
    case TypeField::Kind::Text:
    case TypeField::Kind::Reference: break;
    }
    return "";
}

Object withKeyRenamed(const Object& object, const std::string& from, const std::string& to)
{
    Object renamed;
    for (const auto& [key, value] : object)
        renamed.append(key == from ? to : key, value);
    return renamed;
}

} // namespace

bool hasTypeNamed(const Document& document, const std::string& name)
{
    const Project* project = document.project();
    const auto hasIt = [&](const Shared<Room>& room) { return room->level.types->contains(name); };
    return project ? project->shared->types.contains(name) || std::ranges::any_of(project->rooms, hasIt)
                   : document.level().types->contains(name);
}

void forEachInstance(const Document& document, const std::string& type,
                     const std::function<void(const Entity&, int)>& visit)
{
    const Project* project = document.project();
    for (int room = 0; room < (project ? project->size() : 1); ++room) {
        const Level& level = project ? (*project)[room].level : document.level();
        const auto own = level.types->find(type);
        if (own == level.types->end()
            || (&*level.types != &*document.level().types && own->second != document.level().types->at(type)))
            continue;
        for (int index = 0; index < level.entities.size(); ++index) {
            if (level.entities[index].type == type)
                visit(level.entities[index], room);
        }
    }
}

std::string addBlankType(Document& document)
{
    const EntityType type{.entity = {.box = Box::between({}, document.level().map.tileSize())}};
    return addType(document, "type", type, [](Level&, const std::string&) {});
}

std::string makeTypeFrom(Document& document, const std::vector<int>& entities)
{
    const Entity first = document.level().entities[entities.front()];
    EntityType type = typeLike(first);
    if (const EntityType* old = typeOf(first, *document.level().types)) {
        for (TypeField field : old->fields) {
            field.fallback = first.properties.find(field.name) ? *first.properties.find(field.name) : Value();
            type.entity.properties.erase(field.name);
            const auto same = std::ranges::find(type.fields, field.name, &TypeField::name);
            (same == type.fields.end() ? type.fields.emplace_back() : *same) = field;
        }
    }
    // What one of the others has under the name of a field may be of another kind.
    std::erase_if(type.fields, [&](const TypeField& field) {
        return std::ranges::any_of(entities, [&](int index) {
            const Value* value = document.level().entities[index].properties.find(field.name);
            return value && !field.check(*value);
        });
    });
    const std::string stem = first.name.substr(0, first.name.find_last_not_of("0123456789 _-") + 1);
    return addType(document, stem.empty() ? "type" : stem, type, [&](Level& level, const std::string& name) {
        for (const int index : entities) {
            Entity& entity = level.entities.edit(index);
            entity.type = name;
            entity.ownKeys.clear();
            entity = asInstance(withOwnKeysAsProperties(entity), *level.types);
        }
    });
}

void changeType(Document& document, const std::string& type, const std::function<void(EntityType&)>& change,
                const QString& gesture)
{
    EntityType changed = document.level().types->at(type);
    change(changed);
    changed.entity.box = changed.entity.box.at({});
    Entity sample = changed.instance(type);
    sample.box = sample.box.empty() ? Box{0, 0, 1, 1} : sample.box;
    if (!document.rules().check(sample) || !checkTypeFields(sample, changed)
        || !checkTypeFields(changed.entity, changed))
        return;
    const auto replace = [&](Level& level) {
        EntityTypes types = *level.types;
        types[type] = changed;
        changeTypes(level, types, document.rules());
    };
    editLevelsWithType(document, Document::tr("Change type %1"), type, replace, gesture);
}

void renameType(Document& document, const std::string& type, const std::string& name)
{
    editLevelsWithType(document, Document::tr("Rename type %1"), type,
                       [&](Level& level) { renameType(level, type, name); });
}

void deleteType(Document& document, const std::string& type)
{
    editLevelsWithType(document, Document::tr("Delete type %1"), type, [&](Level& level) {
        EntityTypes types = *level.types;
        types.erase(type);
        setTypes(level, types);
    });
}

void addTypeField(Document& document, const std::string& type)
{
    const EntityType& now = document.level().types->at(type);
    std::set<std::string> taken;
    forEachInstance(document, type, [&](const Entity& entity, int) {
        for (const auto& property : entity.properties)
            taken.insert(property.first);
    });
    std::string name = "field";
    for (int number = 2; now.field(name) || now.entity.properties.find(name) || taken.contains(name); ++number)
        name = concat("field", number);
    changeType(document, type, [&](EntityType& edited) {
        edited.fields.push_back({name, TypeField::Kind::Number, 0});
    });
}

void renameTypeField(Document& document, const std::string& type, const std::string& field, const std::string& name)
{
    EntityType renamed = document.level().types->at(type);
    std::ranges::find(renamed.fields, field, &TypeField::name)->name = name;
    renamed.entity.properties = withKeyRenamed(renamed.entity.properties, field, name);
    const auto carry = [&](Entity& entity, EntityKeys& keys) {
        const bool isOverridden = keys.erase(propertyKey(field)) > 0;
        if (const Value* own = entity.properties.find(name)) {
            if (!isOverridden && renamed.field(name)->check(*own))
                return;
            std::string aside = name;
            for (int number = 2; entity.properties.find(aside) || renamed.field(aside); ++number)
                aside = concat(name, "_", number);
            entity.properties = withKeyRenamed(entity.properties, name, aside);
            keys.erase(propertyKey(name));
            keys.insert(propertyKey(aside));
        }
        entity.properties = withKeyRenamed(entity.properties, field, name);
        if (isOverridden)
            keys.insert(propertyKey(name));
    };
    editLevelsWithType(document, Document::tr("Rename a field of %1"), type,
                       [&](Level& level) { replaceType(level, type, renamed, carry); });
}

void changeFieldKind(Document& document, const std::string& type, const std::string& field, TypeField::Kind kind)
{
    EntityType changed = document.level().types->at(type);
    TypeField& declared = *std::ranges::find(changed.fields, field, &TypeField::name);
    if (std::exchange(declared.kind, kind) == kind)
        return;
    declared.storage = TypeField::Storage::Plain;
    declared.choices.clear();
    changed.entity.properties.erase(field);
    if (kind == TypeField::Kind::Choice) {
        const auto offer = [&](const Value* value) {
            const auto* text = value ? value->as<std::string>() : nullptr;
            if (text && !text->empty() && std::ranges::count(declared.choices, *text) == 0)
                declared.choices.push_back(*text);
        };
        offer(&declared.fallback);
        forEachInstance(document, type, [&](const Entity& entity, int) { offer(entity.properties.find(field)); });
        if (declared.choices.empty())
            declared.choices = {"first", "second"};
    }
    declared.fallback = convertedFor(declared, declared.fallback).value_or(usualValueOf(declared));
    const auto carry = [&](Entity& entity, EntityKeys& keys) {
        const Value* value = entity.properties.find(field);
        if (const auto converted = value ? convertedFor(declared, *value) : std::nullopt)
            entity.properties.set(field, *converted);
        else
            keys.erase(propertyKey(field));
    };
    editLevelsWithType(document, Document::tr("Change a field of %1"), type,
                       [&](Level& level) { replaceType(level, type, changed, carry); });
}

} // namespace tilestep
