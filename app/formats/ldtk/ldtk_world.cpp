#include "ldtk_world.h"

#include "formats/import/imported_map.h"
#include "formats/level_file.h"
#include "formats/references.h"
#include "ldtk_reader.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json_text.h>
#include <tilestep/io/project_json.h>

namespace tilestep {

std::optional<Axis> axisOfLdtkLayout(std::string_view layout)
{
    if (layout == "Free" || layout == "GridVania")
        return std::nullopt;
    return layout == "LinearVertical" ? Axis::Y : Axis::X;
}

bool hasSeveralLdtkLevels(std::string bytes)
{
    const auto text = toUtf8(std::move(bytes));
    // Only a level has these keys, and every level has one of them.
    return text && std::ranges::any_of(std::array{"\"layerInstances\"", "\"externalRelPath\""}, [&](const char* key) {
               const std::size_t first = text->find(key);
               return first != std::string::npos && text->find(key, first + 1) != std::string::npos;
           });
}

Result<std::shared_ptr<const LdtkWorld>> LdtkWorld::parse(std::string bytes, const QString& path)
{
    return guarded([&]() -> std::shared_ptr<const LdtkWorld> {
        const auto parsed = std::make_shared<LdtkWorld>();
        parsed->m_path = path;
        parsed->m_root = parseLdtk(std::move(bytes));
        const Field project(parsed->m_root);
        const std::vector<Field> worlds = Members(project).elements("worlds", kMostRooms);
        parsed->addLevelsOf(project, 0, worlds.size() > 1);
        int number = parsed->m_levels.empty() ? 0 : 1;
        for (const Field& world : worlds)
            parsed->addLevelsOf(world, number++, worlds.size() > 1);
        if (parsed->m_levels.empty())
            project.refuse("the project has no levels");

        std::map<std::string, int> uses;
        for (const LdtkPlace& place : parsed->m_places)
            ++uses[place.name];
        for (LdtkPlace& place : parsed->m_places)
            place.name = uses[place.name] > 1 ? place.level : place.name;
        return parsed;
    });
}

void LdtkWorld::addLevelsOf(const Field& world, int number, bool namesWorld)
{
    Members members(world);
    std::string prefix;
    std::string layout;
    members.read("identifier", prefix);
    members.read("worldLayout", layout);
    const std::optional<Axis> axis = axisOfLdtkLayout(layout);
    Vec2 next;
    for (const Field& element : members.elements("levels", kMostRooms - m_levels.size())) {
        Members level(element);
        LdtkPlace place{.name = level.require("identifier").text()};
        place.level = namesWorld && !prefix.empty() ? concat(prefix, "/", place.name) : place.name;
        level.read("iid", place.iid);
        level.read("worldDepth", place.layer, -kLayersPerLdtkWorld / 2 + 1, kLayersPerLdtkWorld / 2 - 1);
        place.layer += number * kLayersPerLdtkWorld;
        if (axis) {
            // A size that is no number is reported when the level is read.
            const Value* length = element.object().find(axis == Axis::X ? "pxWid" : "pxHei");
            place.at = next;
            next[*axis] += length && length->as<Number>() ? length->as<Number>()->value : 0;
            next = limits::clamped(next);
        } else {
            level.read("worldX", place.at.x);
            level.read("worldY", place.at.y);
        }
        if (const auto apart = level.find("layerInstances") ? std::nullopt : level.find("externalRelPath"))
            place.file = referencedPath(m_path, apart->text());
        m_levels.push_back(element);
        m_places.push_back(std::move(place));
    }
}

Result<int> LdtkWorld::find(const std::string& name) const
{
    auto found = std::ranges::find(m_places, name, &LdtkPlace::level);
    if (found == m_places.end())
        found = std::ranges::find_if(
            m_places, [&](const LdtkPlace& place) { return name.empty() || place.level.ends_with('/' + name); });
    if (found == m_places.end())
        return inFile(toPath(m_path), {.cause = concat("no level is named ", inQuotes(name))});
    return static_cast<int>(found - m_places.begin());
}

Result<OpenedLevel> LdtkWorld::read(int level, const ReadOptions& options, const FileChanges& pending) const
{
    const LdtkPlace& place = m_places[level];
    ReadOptions chosen = options;
    chosen.choices.level = place.level;
    auto opened = guarded([&] {
        ImportedMap imported{
            .format = "LDtk project", .levels = {place.level}, .level = place.level, .memo = options.memo};
        LdtkDefinitions definitions(Members(Field(m_root)).find("defs"), m_path, imported);
        std::map<QString, std::string> partFiles;
        if (place.file.isEmpty()) {
            readLdtkLevel(m_levels[level], definitions, imported);
        } else {
            imported.namedFiles.insert(place.file);
            withinFile(Members(m_levels[level]).require("externalRelPath"), place.file, [&] {
                partFiles[place.file] = orThrow(pending.read(place.file));
                readLdtkLevel(Field(parseLdtk(partFiles[place.file])), definitions, imported);
            });
        }
        takeOwnLdtkExport(imported, m_path, *chosen.rules);
        OpenedLevel result = levelFromImport(std::move(imported), m_path, chosen);
        result.partFiles = std::move(partFiles);
        return result;
    });
    return finishReading(std::move(opened), ldtkFormat(), m_path, chosen);
}

} // namespace tilestep
