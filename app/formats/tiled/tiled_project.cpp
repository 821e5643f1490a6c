#include "formats/import/read_memo.h"
#include "formats/references.h"
#include "tiled_properties.h"
#include "tiled_reader.h"
#include "tiled_xml.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace tilestep {
namespace {

using TiledClasses = std::map<std::string, TiledClass>;

void addTiledClass(TiledClasses& classes, const Field& field, std::string_view membersKey)
{
    constexpr std::size_t kMostMembers = 1000;
    Members members(field);
    TiledClass described;
    for (const Field& member : members.elements(membersKey, kMostMembers)) {
        // A project spells this key with a capital, and a map without.
        Object typed = member.object();
        if (const Value* type = member.object().find("propertyType"))
            typed.set("propertytype", *type);
        typed.erase("propertyType");
        typed.erase(kXmlOrdinal);
        described.members.emplace_back(std::move(typed));
    }
    if (const auto uses = members.find("useAs"))
        described.uses = uses->texts();
    described.color = textMember(field.object(), "color");
    classes.try_emplace(members.require("name").text(), std::move(described));
}

void addTiledEnum(TiledClasses& classes, const Object& keys)
{
    const Value* isFlags = keys.find("valuesAsFlags");
    const Value* values = keys.find("values");
    if (textMember(keys, "storageType") == "int" || (isFlags && *isFlags == Value(true)) || !values
        || !values->as<Array>())
        return;
    TiledClass described{.uses = {"property"}};
    for (const Value& value : *values->as<Array>()) {
        if (value.as<std::string>())
            described.choices.push_back(*value.as<std::string>());
    }
    classes.try_emplace(textMember(keys, "name"), std::move(described));
}

/// Before version 1.9, the classes of objects and tiles were in a file of their own.
void addObjectTypes(TiledClasses& classes, const Field& reference, const QString& file, ImportedMap& imported)
{
    withinFile(reference, file, [&] {
        const Value root = readTiledFile(file, imported);
        const Field list(root);
        for (const Field& type : root.as<Array>() ? list.elements() : Members(list).elements("objecttypes"))
            addTiledClass(classes, type, "properties");
    });
}

/// Absent if the project is not the map's: it lies further up, and none of its folders holds the map.
std::optional<TiledClasses> classesOfProject(const QString& project, const QString& map, ImportedMap& imported)
{
    const Value root = orThrow(parseJson(orThrow(readFile(toPath(project), opensAsJsonOrXml)))).root;
    Members members{Field(root)};
    const auto holdsMap = [&](const Field& folder) {
        return map.startsWith(referencedPath(project, folder.text()) + '/');
    };
    if (QFileInfo(project).path() != QFileInfo(map).path()
        && std::ranges::none_of(members.elements("folders"), holdsMap))
        return std::nullopt;
    imported.namedFiles.insert(project);
    TiledClasses classes;
    for (const Field& type : members.elements("propertyTypes")) {
        if (textMember(type.object(), "type") == "class")
            addTiledClass(classes, type, "members");
        else if (textMember(type.object(), "type") == "enum")
            addTiledEnum(classes, type.object());
    }
    if (const auto old = members.find("objectTypesFile"); old && !old->text().empty()) {
        if (const QString file = imported.follow(project, old->text()); QFileInfo(file).isFile())
            addObjectTypes(classes, *old, file, imported);
    }
    return classes;
}

} // namespace

std::map<std::string, TiledClass> readTiledProject(const QString& mapPath, ImportedMap& imported)
{
    const QString map = absolutePath(mapPath);
    QDir folder = QFileInfo(map).dir();
    do {
        const auto list = [&] { return folder.entryList({"*.tiled-project"}, QDir::Files, QDir::Name); };
        for (const QString& name : imported.memo ? imported.memo->listing(folder.path(), list) : list()) {
            const QString project = folder.filePath(name);
            const auto classes = guarded([&] { return classesOfProject(project, map, imported); });
            if (!classes)
                imported.warn(concat("The project ", project.toStdString(), " gives no defaults to its classes: ",
                                     Error{.place = classes.error().place, .cause = classes.error().cause}.message(),
                                     "."));
            else if (*classes)
                return **classes;
        }
    } while (!folder.isRoot() && folder.cdUp());
    return {};
}

} // namespace tilestep
