#include "ldtk_reader.h"
#include "writing/ldtk_records.h"

namespace tilestep {
namespace {

std::vector<std::string> ldtkEnumValues(const Field& defs, std::string_view name)
{
    std::vector<std::string> values;
    for (const char* list : {"enums", "externalEnums"}) {
        for (const Field& entry : Members(defs).elements(list)) {
            Members members(entry);
            if (!values.empty() || members.require("identifier").text() != name)
                continue;
            for (const Field& value : members.elements("values"))
                values.push_back(Members(value).require("id").text());
        }
    }
    return values;
}

/// Absent for a list or a tile, which stays a plain property.
std::optional<TypeField> fieldOfLdtkType(const std::string& type, const Field& defs)
{
    using Kind = TypeField::Kind;
    if (type == "Int" || type == "Float")
        return TypeField{.kind = Kind::Number};
    if (type == "String" || type == "Multilines" || type == "FilePath")
        return TypeField{.kind = Kind::Text};
    if (type == "Bool" || type == "Color")
        return TypeField{.kind = type == "Bool" ? Kind::Flag : Kind::Colour};
    if (type == "Point")
        return TypeField{.kind = Kind::Point, .storage = TypeField::Storage::Cell};
    if (type == "EntityRef")
        return TypeField{.kind = Kind::Reference, .storage = TypeField::Storage::Iid};
    if (!type.starts_with("LocalEnum.") && !type.starts_with("ExternEnum."))
        return std::nullopt;
    std::vector<std::string> choices = ldtkEnumValues(defs, type.substr(type.find('.') + 1));
    return TypeField{.kind = choices.empty() ? Kind::Text : Kind::Choice, .choices = std::move(choices)};
}

ImportedType readLdtkType(const Field& definition, const Field& defs, LdtkDefinitions& definitions)
{
    constexpr std::size_t kMostFields = 1000;
    Members members(definition);
    ImportedType type{
        .sample = {.type = members.require("identifier").text(),
                   .box = {0, 0, members.require("width").number(0), members.require("height").number(0)}},
        .hasSize = true};
    members.read("color", type.color);
    for (const Field& declared : members.elements("fieldDefs", kMostFields)) {
        const std::string name = Members(declared).require("identifier").text();
        type.sample.properties.set(name, *ldtkFieldRecord(declared.object(), {}).find("__value"));
        if (auto field = fieldOfLdtkType(Members(declared).require("__type").text(), defs))
            type.fields.emplace_back(*std::move(field)).name = name;
    }
    if (const auto tags = members.find("tags"); tags && !tags->elements().empty())
        type.sample.properties = merged(type.sample.properties, {{"tags", tags->value()}});

    const auto tile = type.sample.box.empty() ? std::nullopt : members.find("tileRect");
    if (!tile)
        return type;
    Members part(*tile);
    if (const auto image = definitions.definition("tilesets", ldtkUidIn(part, "tilesetUid")).find("relPath")) {
        Vec2 pivot;
        std::string mode;
        members.read("pivotX", pivot.x);
        members.read("pivotY", pivot.y);
        members.read("tileRenderMode", mode);
        type.sample.picture = ldtkPictureOf(part, type.sample.box, mode, pivot);
        type.sample.picture->image = definitions.pathOf(image->text()).toStdString();
    }
    return type;
}

} // namespace

void readLdtkTypes(const Field& defs, LdtkDefinitions& definitions, ImportedMap& imported)
{
    constexpr std::size_t kMostTypes = 4096;
    for (const Field& definition : Members(defs).elements("entities")) {
        const auto type = guarded([&] { return readLdtkType(definition, defs, definitions); });
        if (type && imported.types.size() < kMostTypes)
            imported.types.try_emplace(type->sample.type, *type);
    }
}

} // namespace tilestep
