#include "formats/format.h"
#include "formats/import/imported_map.h"
#include "formats/references.h"
#include "formats/strings.h"
#include "ldtk_reader.h"
#include "writing/ldtk_writer.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>

#include <QFileInfo>

namespace tilestep {
namespace {

/// Everything that may hold levels: the project itself, and then its worlds.
std::vector<Field> worldsOf(const Field& project)
{
    std::vector<Field> worlds = Members(project).elements("worlds");
    worlds.insert(worlds.begin(), project);
    return worlds;
}

/// Lists the project's levels in the imported map, and returns the one that is wanted. A level in a world answers to
/// "World/Level" and to its own name, and goes by the first if there are several worlds.
Field pickLdtkLevel(const Field& project, std::string_view wanted, ImportedMap& imported)
{
    const std::vector<Field> worlds = worldsOf(project);
    const bool namesWorlds = worlds.size() > 2 || wanted.find('/') != std::string_view::npos;
    std::optional<Field> picked;
    for (const Field& world : worlds) {
        std::string prefix;
        Members(world).read("identifier", prefix);
        for (const Field& level : Members(world).elements("levels")) {
            const std::string own = Members(level).require("identifier").text();
            const std::string& name =
                imported.levels.emplace_back(namesWorlds && !prefix.empty() ? concat(prefix, "/", own) : own);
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

/// `partFiles` gets the bytes of the level, if it was saved apart.
void readLdtkProject(const Field& project, const QString& path, std::string_view wanted, ImportedMap& imported,
                     std::map<QString, std::string>& partFiles)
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
        partFiles[file] = orThrow(readFile(toPath(file), opensAsJsonOrXml));
        readLdtkLevel(Field(parseLdtk(partFiles[file])), definitions, imported);
    });
}

/// LDtk saves the levels of "game.ldtk" in a folder named "game". Returns the project's path, and gives `partFiles`
/// its bytes.
QString readLoneLdtkLevel(const Field& level, const QString& path, ImportedMap& imported,
                          std::map<QString, std::string>& partFiles)
{
    QString file = imported.follow(path, (QFileInfo(path).absolutePath() + ".ldtk").toStdString());
    Value project = Object{};
    if (QFileInfo::exists(file))
        withinFile(level, file,
                   [&] { project = parseLdtk(partFiles[file] = orThrow(readFile(toPath(file), opensAsJsonOrXml))); });
    else
        imported.warn(concat("The project ", file.toStdString(), " is missing, so values have no names."));
    imported.level = Members(level).require("identifier").text();
    imported.levels = {imported.level};
    LdtkDefinitions definitions(Members(Field(project, "project")).find("defs"), file, imported);
    readLdtkLevel(level, definitions, imported);
    return file;
}

/// The file is a project, or one level that was saved apart.
OpenedLevel readLdtk(std::string bytes, const QString& path, const ReadOptions& options)
{
    ImportedMap imported{.format = "LDtk project"};
    std::map<QString, std::string> partFiles;
    QString project = path;
    if (const Value root = parseLdtk(std::move(bytes)); Field(root).object().find("layerInstances"))
        project = readLoneLdtkLevel(Field(root), path, imported, partFiles);
    else
        readLdtkProject(Field(root), path, options.choices.level, imported, partFiles);
    takeOwnLdtkExport(imported, project, *options.rules);
    OpenedLevel opened = levelFromImport(std::move(imported), path, options);
    if (options.marksSources)
        opened.partFiles = std::move(partFiles);
    return opened;
}

} // namespace

Value parseLdtk(std::string bytes)
{
    constexpr std::array kCellLists{GridPlace{"intGridCsv", false, true}};
    return orThrow(parseJson(std::move(bytes), kCellLists)).root;
}

Format ldtkFormat()
{
    const auto recognise = [](const FileSample& file) {
        return file.hasJsonKey({"jsonVersion", "layerInstances", "__header__", "defs"}) ? Likeness::Certain
                                                                                        : Likeness::None;
    };
    const auto read = [](std::string bytes, const QString& path, const ReadOptions& options) {
        return guarded([&] { return readLdtk(std::move(bytes), path, options); });
    };
    return {.id = "ldtk",
            .name = Format::tr("LDtk project"),
            .extensions = {"ldtk", "ldtkl"},
            .recognise = recognise,
            .read = read,
            .write = writeLdtkProject,
            .writeBack = writeBackLdtk,
            .noun = "An LDtk project"};
}

Format ldtkSimpleFormat()
{
    const auto recognise = [](const FileSample& file) {
        // LDtk spells the first of these so.
        return file.hasJsonKey({"uniqueIdentifer", "neighbourLevels"}) ? Likeness::Certain : Likeness::None;
    };
    const auto read = [](std::string bytes, const QString& path, const ReadOptions& options) {
        return guarded([&] {
            return levelFromImport(readLdtkSimpleExport(Field(parseLdtk(std::move(bytes))), path), path, options);
        });
    };
    return {.id = "ldtk-simple",
            .name = Format::tr("LDtk simple export"),
            .extensions = {"json"},
            .recognise = recognise,
            .read = read};
}

} // namespace tilestep
