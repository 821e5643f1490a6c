
#include "formats/format.h"
#include "formats/import/imported_map.h"
#include "formats/references.h"
#include "formats/strings.h"
#include "ldtk_reader.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>

#include <QFileInfo>

namespace tilestep {
namespace {

Value parseLdtk(std::string bytes)
{
    constexpr std::array kCellLists{GridPlace{"layerInstances[].intGridCsv", false, true}};
    return orThrow(parseJson(std::move(bytes), kCellLists)).root;
}

/// Everything that may hold levels: the project itself, and then its worlds.
std::vector<Field> worldsOf(const Field& project)
{
    std::vector<Field> worlds = Members(project).elements("worlds");
    worlds.insert(worlds.begin(), project);
    return worlds;
}

/// Lists the project's levels in the imported map, and returns the one that is wanted. With several worlds a level is
/// named "World/Level", and answers to its own name too.
Field pickLdtkLevel(const Field& project, std::string_view wanted, ImportedMap& imported)
{
    const std::vector<Field> worlds = worldsOf(project);
    const bool hasSeveral = worlds.size() > 2;
    std::optional<Field> picked;
    for (const Field& world : worlds) {
        std::string prefix;
        Members(world).read("identifier", prefix);
        for (const Field& level : Members(world).elements("levels")) {
            const std::string own = Members(level).require("identifier").text();
            const std::string& name = imported.levels.emplace_back(hasSeveral ? concat(prefix, "/", own) : own);
            if (!picked && (wanted.empty() || wanted == name || wanted == own)) {
                picked = level;
                imported.level = name;
            }
        }
    }
    if (imported.levels.empty())
        project.refuse("the project has no levels");
    if (!picked)
        throw ParseError(
            {.cause = concat("no level is named ", inQuotes(wanted), "; there are ", commaList(imported.levels))});
    return *picked;
}

void readLdtkProject(const Field& project, const QString& path, std::string_view wanted, ImportedMap& imported)
{
    const Field level = pickLdtkLevel(project, wanted, imported);
    if (imported.levels.size() > 1 && wanted.empty())
        imported.warn(concat("The project has ", imported.levels.size(), " levels, and only the first, ",
                             inQuotes(imported.level), ", was read."));
    LdtkDefinitions definitions(Members(project).find("defs"), path, imported);
    for (const Field& world : worldsOf(project)) {
        for (const Field& other : Members(world).elements("levels")) {
            definitions.noteFileOf(other, "externalRelPath");
            definitions.noteFileOf(other, "bgRelPath");
        }
    }
    Members members(level);
    if (members.find("layerInstances"))
        return readLdtkLevel(level, definitions, imported);
    const Field reference = members.require("externalRelPath");
    const QString file = definitions.pathOf(reference.text());
    withinFile(reference, file, [&] {
        readLdtkLevel(Field(parseLdtk(orThrow(readFile(toPath(file), opensAsJsonOrXml)))), definitions, imported);
    });
}

/// LDtk saves the levels of "game.ldtk" in a folder named "game".
void readLoneLdtkLevel(const Field& level, const QString& path, ImportedMap& imported)
{
    const QString file = imported.follow(path, (QFileInfo(path).absolutePath() + ".ldtk").toStdString());
    Value project = Object{};
    if (QFileInfo::exists(file))
        withinFile(level, file, [&] { project = parseLdtk(orThrow(readFile(toPath(file), opensAsJsonOrXml))); });
    else
        imported.warn(concat("The project ", file.toStdString(), " is missing, so values have no names."));
    imported.level = Members(level).require("identifier").text();
    imported.levels = {imported.level};
    LdtkDefinitions definitions(Members(Field(project, "project")).find("defs"), file, imported);
    readLdtkLevel(level, definitions, imported);
}

/// Reads the level named `level` of an LDtk project, or its first if that is empty. The file may also be one level
/// that was saved apart, whose project is then looked for beside its folder.
ImportedMap readLdtk(std::string bytes, const QString& path, std::string_view level)
{
    ImportedMap imported{.format = "LDtk project"};
    const Value root = parseLdtk(std::move(bytes));
    if (Field(root).object().find("layerInstances"))
        readLoneLdtkLevel(Field(root), path, imported);
    else
        readLdtkProject(Field(root), path, level, imported);
    return imported;
}

} // namespace

Format ldtkFormat()
{
    const auto recognise = [](const FileSample& file) {
        return file.hasJsonKey({"jsonVersion", "layerInstances", "__header__", "defs"}) ? Likeness::Certain
                                                                                        : Likeness::None;
    };
    const auto read = [](std::string bytes, const QString& path, const ReadOptions& options) {
        return guarded(
            [&] { return levelFromImport(readLdtk(std::move(bytes), path, options.choices.level), path, options); });
    };
    return {.id = "ldtk",
            .name = Format::tr("LDtk project"),
            .extensions = {"ldtk", "ldtkl"},
            .recognise = recognise,
            .read = read};
}

} // namespace tilestep
