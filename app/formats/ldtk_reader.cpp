#include "ldtk_reader.h"

#include "ldtk_layers.h"
#include "references.h"
#include "strings.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>

#include <QFileInfo>

namespace tilestep {
namespace {

Value parseLdtk(Result<std::string> bytes)
{
    constexpr std::array kCellLists{GridPlace{"layerInstances[].intGridCsv", false, true}};
    auto parsed = bytes ? parseJson(*std::move(bytes), kCellLists) : bytes.error();
    if (!parsed)
        throw Refusal(parsed.error());
    return std::move(parsed->root);
}

/// Everything that may hold levels: the project itself, and then its worlds.
std::vector<Field> worldsOf(const Field& project)
{
    std::vector<Field> worlds = Members(project).elements("worlds");
    worlds.insert(worlds.begin(), project);
    return worlds;
}

/// Lists the project's levels in the draft, and returns the one that is wanted. With several worlds a level is named
/// "World/Level", and answers to its own name too.
Field pickLdtkLevel(const Field& project, std::string_view wanted, Draft& draft)
{
    const std::vector<Field> worlds = worldsOf(project);
    const bool hasSeveral = worlds.size() > 2;
    std::optional<Field> picked;
    for (const Field& world : worlds) {
        std::string prefix;
        Members(world).read("identifier", prefix);
        for (const Field& level : Members(world).elements("levels")) {
            const std::string own = Members(level).require("identifier").text();
            const std::string& name = draft.levels.emplace_back(hasSeveral ? concat(prefix, "/", own) : own);
            if (!picked && (wanted.empty() || wanted == name || wanted == own)) {
                picked = level;
                draft.level = name;
            }
        }
    }
    if (draft.levels.empty())
        project.refuse("the project has no levels");
    if (!picked)
        throw Refusal(
            {.cause = concat("no level is named ", inQuotes(wanted), "; there are ", commaList(draft.levels))});
    return *picked;
}

void readLdtkProject(const Field& project, const QString& path, std::string_view wanted, Draft& draft)
{
    const Field level = pickLdtkLevel(project, wanted, draft);
    if (draft.levels.size() > 1 && wanted.empty())
        draft.warn(concat("The project has ", draft.levels.size(), " levels, and only the first, ",
                          inQuotes(draft.level), ", was read."));
    LdtkDefinitions definitions(Members(project).find("defs"), path, draft);
    for (const Field& world : worldsOf(project)) {
        for (const Field& other : Members(world).elements("levels")) {
            definitions.noteFileOf(other, "externalRelPath");
            definitions.noteFileOf(other, "bgRelPath");
        }
    }
    Members members(level);
    if (members.find("layerInstances"))
        return readLdtkLevel(level, definitions, draft);
    const Field reference = members.require("externalRelPath");
    const QString file = definitions.pathOf(reference.text());
    withinFile(reference, file,
               [&] { readLdtkLevel(Field(parseLdtk(readFile(toPath(file), opensAsJsonOrXml))), definitions, draft); });
}

/// LDtk saves the levels of "game.ldtk" in a folder named "game".
void readLoneLdtkLevel(const Field& level, const QString& path, Draft& draft)
{
    const QString file = draft.follow(path, (QFileInfo(path).absolutePath() + ".ldtk").toStdString());
    Value project = Object{};
    if (QFileInfo::exists(file))
        withinFile(level, file, [&] { project = parseLdtk(readFile(toPath(file), opensAsJsonOrXml)); });
    else
        draft.warn(concat("The project ", file.toStdString(), " is missing, so values have no names."));
    draft.level = Members(level).require("identifier").text();
    draft.levels = {draft.level};
    LdtkDefinitions definitions(Members(Field(project, "project")).find("defs"), file, draft);
    readLdtkLevel(level, definitions, draft);
}

} // namespace

Result<Draft> readLdtk(std::string bytes, const QString& path, std::string_view level)
{
    return guarded([&] {
        Draft draft{.format = "LDtk project"};
        const Value root = parseLdtk(std::move(bytes));
        if (Field(root).object().find("layerInstances"))
            readLoneLdtkLevel(Field(root), path, draft);
        else
            readLdtkProject(Field(root), path, level, draft);
        return draft;
    });
}

} // namespace tilestep
