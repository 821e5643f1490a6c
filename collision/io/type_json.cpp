#include "type_json.h"

#include "entity_json.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

constexpr std::ptrdiff_t kMostTypes = 10'000;
constexpr std::ptrdiff_t kMostFieldsOfAType = 1000;

/// The members of an object of things by name.
std::vector<std::pair<std::string, Field>> namedMembers(const Field& field, std::ptrdiff_t limit)
{
    const Object& object = field.object();
    if (object.end() - object.begin() > limit)
        field.refuse(concat(object.end() - object.begin(), " entries are past the limit of ", limit));
    std::vector<std::pair<std::string, Field>> members;
    for (const auto& [name, value] : object) {
        if (name.empty())
            field.refuse("each needs a name, but one is \"\"");
        if (!value.isNull())
            members.emplace_back(name, field.child(value, name));
    }
    return members;
}

TypeField readTypeField(const std::string& name, const Field& field)
{
    Members members(field);
    TypeField read{.name = name,
                   .kind = static_cast<TypeField::Kind>(members.require("kind").choice(TypeField::kKindNames))};
    if (read.kind == TypeField::Kind::Choice) {
        const Field choices = members.require("choices");
        read.choices = choices.texts();
        if (read.choices.empty())
            choices.expected("at least one choice");
    }
    if (const auto storage = members.find("stored_as")) {
        read.storage = static_cast<TypeField::Storage>(storage->choice(TypeField::kStorageNames));
        const bool isOfPoints = read.storage == TypeField::Storage::Cell;
        if (read.storage != TypeField::Storage::Plain
            && read.kind != (isOfPoints ? TypeField::Kind::Point : TypeField::Kind::Reference))
            storage->refuse(concat("only a ", isOfPoints ? "point" : "reference", " can be stored so"));
    }
    if (const auto fallback = members.find("default")) {
        read.fallback = fallback->value();
        if (const auto checked = read.check(read.fallback); !checked)
            fallback->refuse(checked.error().cause);
    }
    read.unknown = members.rest();
    return read;
}

EntityType readType(const Field& field, const Rules& rules)
{
    Members members(field);
    EntityType type;
    if (const auto box = members.find("box"))
        box->refuse(R"(a type has no place; give it a "size" of [width, height])");
    if (const auto parent = members.find("type"))
        parent->refuse("a type cannot have a type");
    if (const auto size = members.find("size")) {
        const auto pair = size->value().asPoint();
        if (!pair)
            size->expected("[width, height]");
        type.entity.box = {0, 0, pair->x, pair->y};
        if (const auto checked = checkBox(type.entity.box); !checked)
            size->refuse(checked.error().cause);
    }
    if (const auto fields = members.find("fields")) {
        for (const auto& [name, member] : namedMembers(*fields, kMostFieldsOfAType))
            type.fields.push_back(readTypeField(name, member));
    }
    readEntityKeys(type.entity, field, members, 2, rules);
    moveIntoProperties("without", type.entity.fields, type.entity.properties);
    Entity sample = type.entity;
    sample.box = {0, 0, 1, 1};
    field.require(rules.check(sample));
    field.require(checkTypeFields(sample, type));
    return type;
}

Object writeType(const EntityType& type)
{
    Entity entity = type.entity;
    for (const char* key : {"size", "fields", "type"})
        moveIntoProperties(key, entity.fields, entity.properties);
    Object object = writeEntityKeys(entity);
    if (entity.controller == Entity().controller)
        object.erase("controller");
    if (!entity.box.empty())
        object = merged({{"size", entity.box.size()}}, object);
    Object fields;
    for (const TypeField& field : type.fields) {
        Object keys{{"kind", TypeField::kKindNames[static_cast<std::size_t>(field.kind)]}};
        if (field.kind == TypeField::Kind::Choice)
            keys.append("choices", Value::arrayOf(field.choices));
        addUnless(keys, "stored_as", TypeField::kStorageNames[static_cast<std::size_t>(field.storage)], "plain");
        addUnless(keys, "default", field.fallback);
        fields.append(field.name, merged(keys, field.unknown));
    }
    addUnless(object, "fields", fields);
    return object;
}

} // namespace

EntityTypes readTypes(const Field& field, const Rules& rules)
{
    EntityTypes types;
    for (const auto& [name, member] : namedMembers(field, kMostTypes))
        types.emplace(name, readType(member, rules));
    return types;
}

Object writeTypes(const EntityTypes& types)
{
    Object object;
    for (const auto& [name, type] : types)
        object.append(name, writeType(type));
    return object;
}

std::vector<std::string> typeWarnings(const Level& level)
{
    constexpr std::size_t kMostWarnings = 10;
    const Value* ownTypes = level.unknown->find("types");
    const Object* idleTypes = ownTypes ? ownTypes->as<Object>() : nullptr;
    if (level.types->empty() && !idleTypes)
        return {};
    std::vector<std::string_view> known;
    for (const auto& entry : *level.types)
        known.emplace_back(entry.first);
    std::vector<std::string> warnings;
    std::set<std::string> unknownNames;
    bool hasIdleType = false;
    for (const Entity& entity : *level.entities) {
        const Value* own = entity.fields.find("type");
        if (const auto* name = own ? own->as<std::string>() : nullptr)
            hasIdleType = hasIdleType || level.types->contains(*name)
                          || (idleTypes && idleTypes->find(*name) && idleTypes->find(*name)->as<Object>());
        if (!entity.type.empty() && !known.empty() && !typeOf(entity, *level.types) && warnings.size() < kMostWarnings
            && unknownNames.insert(entity.type).second) {
            const auto meant = meantKey({}, entity.type, known);
            warnings.push_back(concat("There is no type \"", entity.type, "\", so \"", entity.name,
                                      "\" has only its own keys", meant ? didYouMean(meant) : "."));
        }
    }
    if (hasIdleType)
        warnings.emplace_back(R"("type" does nothing while "format_version" is 1. Make that 2.)");
    return warnings;
}

} // namespace tilestep
