#include "formats/import/source_id.h"
#include "formats/level_file.h"
#include "formats/references.h"
#include "ldtk_edit.h"
#include "ldtk_writer.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <QColor>

namespace tilestep {
namespace {

Object ldtkPropertiesOf(const Level& level)
{
    const Value* properties = level.unknown->find("properties");
    return properties && properties->as<Object>() ? *properties->as<Object>() : Object();
}

class LdtkProjectRewriter {
public:
    LdtkProjectRewriter(const SourceFile& source, OutputFiles& files)
        : m_source(source), m_files(files), m_project(source.bytes), m_levels(ldtkLevelsOf(m_project.root())),
          m_isMoved(resolvedPath(QFileInfo(source.path).path())
                    != resolvedPath(QFileInfo(absolutePath(files.path())).path()))
    {
    }

    Written write(const Level& level)
    {
        const std::vector<std::string>& names = m_source.opened.levels;
        const LdtkListedLevel listed =
            m_levels.at(std::ranges::find(names, m_source.opened.choices.level) - names.begin());
        const std::map<QString, std::string>& parts = m_source.opened.partFiles;
        const QString ownPath = parts.empty() ? QString() : parts.begin()->first;
        JsonFile* own =
            parts.empty() ? nullptr : &m_apart.try_emplace(listed.level, parts.begin()->second).first->second;
        Written written = changeLdtkLevel(level, m_source, m_project.root(), m_source.path, true,
                                          {listed.world, own ? &own->root() : listed.level});
        if (own && own->isChanged())
            repeatInLdtkProject(own->root(), *listed.level);
        const bool isInPlace = leadToSameFile(m_files.path(), m_source.path);
        if (m_source.options.retiles && m_source.options.choices.level.empty())
            retileOthers(listed.level, isInPlace);
        const auto isChanged = [](const auto& apart) { return apart.second.isChanged(); };
        if (!isInPlace)
            writeElsewhere(m_isMoved || std::ranges::any_of(m_apart, isChanged));
        else if (const auto onDisk = own ? readBytes(ownPath) : Error{}; own && (!onDisk || *onDisk != own->bytes()))
            m_files.addFile(ownPath, own->bytes());
        written.bytes = m_project.bytes();
        return written;
    }

private:
    /// Empty for a level that is within the project.
    [[nodiscard]] QString fileOf(JsonNode& level) const
    {
        return level.find("layerInstances") || !level.find("externalRelPath")
                   ? QString()
                   : referencedPath(m_source.path, level.textOf("externalRelPath"));
    }

    void retileOthers(const JsonNode* done, bool isInPlace)
    {
        for (const LdtkListedLevel& listed : m_levels) {
            const QString file = fileOf(*listed.level);
            if (listed.level == done)
                continue;
            if (file.isEmpty()) {
                retileLdtkLevel(m_project.root(), *listed.level);
                continue;
            }
            const std::string bytes = orThrow(readBytes(file));
            if (const auto parsed = parseJson(bytes); !parsed)
                throw ParseError(inFile(toPath(file), parsed.error()));
            JsonFile& apart = m_apart.try_emplace(listed.level, bytes).first->second;
            retileLdtkLevel(m_project.root(), apart.root());
            if (isInPlace && apart.isChanged())
                m_files.addFile(file, apart.bytes());
        }
    }

    /// The source's level files are never written. Where they would have to be, the new project gets a folder of its
    /// own with all of them, as LDtk would give it.
    void writeElsewhere(bool copiesLevels)
    {
        const QFileInfo output(absolutePath(m_files.path()));
        std::map<JsonNode*, QString> references;
        std::set<QString> taken;
        for (const LdtkListedLevel& listed : copiesLevels ? m_levels : std::vector<LdtkListedLevel>()) {
            const QString file = fileOf(*listed.level);
            if (file.isEmpty())
                continue;
            if (const auto bytes = readBytes(file); bytes && parseJson(*bytes))
                m_apart.try_emplace(listed.level, *bytes);
            if (!m_apart.contains(listed.level))
                continue;
            JsonFile& copy = m_apart.at(listed.level);
            if (m_isMoved)
                rebaseLdtkPaths(copy.root(), m_project.root(), m_source.path, output.filePath());
            QString name = QFileInfo(file).fileName();
            while (!taken.insert(name).second)
                name.prepend('_');
            const QString target =
                output.dir().filePath(references[listed.level] = output.completeBaseName() + '/' + name);
            orThrow(m_files.inputs().allow(target));
            m_files.addFile(target, copy.bytes());
        }
        if (m_isMoved)
            rebaseLdtkPaths(m_project.root(), m_project.root(), m_source.path, output.filePath());
        for (const auto& [listed, reference] : references)
            listed->set("externalRelPath", reference.toStdString());
    }

    const SourceFile& m_source;
    OutputFiles& m_files;
    JsonFile m_project;
    std::vector<LdtkListedLevel> m_levels;
    bool m_isMoved;
    std::map<JsonNode*, JsonFile> m_apart; ///< by their entries in the project
};

/// Only the level's file is written. Its paths count from its project, which stays where it is.
Written writeBackLoneLdtkLevel(const Level& level, const SourceFile& source, JsonFile& file)
{
    const std::map<QString, std::string>& parts = source.opened.partFiles;
    JsonFile project(parts.empty() ? "{}" : parts.begin()->second);
    LdtkListedLevel place{&project.root(), &file.root()};
    for (const LdtkListedLevel& listed : ldtkLevelsOf(project.root())) {
        if (listed.level->valueOf("iid") == file.root().valueOf("iid"))
            place.world = listed.world;
    }
    Written written = changeLdtkLevel(level, source, project.root(), parts.empty() ? source.path : parts.begin()->first,
                                      false, place);
    if (project.isChanged() || level.map.range() != source.opened.level.map.range())
        written.warnings.emplace_back("What the project repeats of this level is as it was, until LDtk next saves it.");
    written.bytes = file.bytes();
    return written;
}

} // namespace

std::vector<LdtkListedLevel> ldtkLevelsOf(JsonNode& project)
{
    std::vector<JsonNode*> worlds = project.partsOf("worlds");
    worlds.insert(worlds.begin(), &project);
    std::vector<LdtkListedLevel> levels;
    for (JsonNode* world : worlds) {
        for (JsonNode* level : world->partsOf("levels"))
            levels.push_back({world, level});
    }
    return levels;
}

Written changeLdtkLevel(const Level& level, const SourceFile& source, JsonNode& project, const QString& projectPath,
                        bool writesProject, LdtkListedLevel place)
{
    // --tile-size has scaled the level, which the file must not feel.
    ReadOptions unscaled = source.options;
    unscaled.tileSize.reset();
    const TileMap own = source.options.tileSize ? orThrow(readLevelBytes(source.bytes, source.path, unscaled)).level.map
                                                : source.opened.level.map;
    const SourceChanges changes =
        changesSince(source.opened.level, level, {own.tileWidth(), own.tileHeight()}, *source.options.rules);
    LdtkEdit edit{source,       changes,      project,        projectPath, writesProject,
                  *place.world, *place.level, own.tileSize(), changes.lost};
    resizeLdtkLevel(edit);
    paintLdtkValues(edit, paintLdtkTiles(edit));
    changeLdtkEntities(edit);
    changeLdtkFields(edit, edit.level, ldtkPropertiesOf(changes.before), ldtkPropertiesOf(changes.after));
    paintLdtkAutoLayers(edit);
    changeLdtkRules(edit);
    if (const QColor color(toQt(level.background)); level.background != changes.before.background) {
        edit.level.set("bgColor", color.isValid() ? Value(color.name().toStdString()) : Value());
        edit.level.set("__bgColor",
                       color.isValid() ? color.name().toStdString() : project.textOf("defaultLevelBgColor"));
    }
    return {{}, {edit.lost.begin(), edit.lost.end()}, {edit.warnings.begin(), edit.warnings.end()}};
}

void repeatInLdtkProject(JsonNode& own, JsonNode& listed)
{
    for (const char* key : {"pxWid", "pxHei", "worldX", "worldY", "bgColor", "__bgColor", "fieldInstances"}) {
        if (own.valueOf(key) != listed.valueOf(key))
            listed.set(key, own.valueOf(key));
    }
}

Result<Written> writeBackLdtk(const Level& level, const SourceFile& source, OutputFiles& files)
{
    return guarded([&] {
        JsonFile file(source.bytes);
        if (!file.root().find("layerInstances"))
            return LdtkProjectRewriter(source, files).write(level);
        if (!files.path().endsWith(".ldtk", Qt::CaseInsensitive) || leadToSameFile(files.path(), source.path))
            return writeBackLoneLdtkLevel(level, source, file);
        Written written = orThrow(writeLdtkProject(withoutSourceIds(level), files));
        written.warnings.emplace_back("The source is one level's file, so this is a new project. Convert the level's "
                                      "own project to keep its definitions and rules.");
        return written;
    });
}

} // namespace tilestep
