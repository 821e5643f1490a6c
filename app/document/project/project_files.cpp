#include "project_files.h"

#include "files/stored_project.h"
#include "formats/import/source_id.h"
#include "formats/level_file.h"
#include "formats/references.h"

#include <tilestep/geometry/text.h>

namespace tilestep {

std::optional<ProjectKind> projectKindByName(const QString& path)
{
    if (path.endsWith(kProjectEnding, Qt::CaseInsensitive))
        return ProjectKind::Own;
    if (path.endsWith(".world", Qt::CaseInsensitive))
        return ProjectKind::TiledWorld;
    return path.endsWith(".ldtk", Qt::CaseInsensitive) ? std::optional(ProjectKind::Ldtk) : std::nullopt;
}

bool listsLevelFiles(const QString& path)
{
    return projectKindByName(path).value_or(ProjectKind::Ldtk) != ProjectKind::Ldtk;
}

bool opensAsProject(const QString& path, const ReadOptions& options)
{
    if (!options.choices.level.empty() || listsLevelFiles(path))
        return options.choices.level.empty();
    // Ids and sizes are those of one level's import.
    if (options.tileSize || options.solidIds)
        return false;
    constexpr qint64 kOpening = 1 << 14;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return false;
    const std::string opening = file.read(kOpening).toStdString();
    if (formatOfFile(*options.formats, {opening, path}).id != ldtkFormat().id)
        return false;
    auto bytes = readBytes(path);
    return bytes && hasSeveralLdtkLevels(*std::move(bytes));
}

ProjectLink::ProjectLink(const ReadOptions& options)
    : ProjectLink(LinkedFiles{std::make_shared<const StoredProject>(StoredProject{.options = options})})
{
}

ProjectLink::ProjectLink(LinkedFiles files) : m_files(std::make_shared<const LinkedFiles>(std::move(files))) {}

QString ProjectLink::path() const
{
    return m_files->path;
}

bool ProjectLink::isInPlace() const
{
    return m_files->kind != ProjectKind::Own;
}

const ReadOptions& ProjectLink::options() const
{
    return m_files->first->options;
}

QStringList ProjectLink::files() const
{
    QStringList paths;
    for (const auto& [path, state] : m_files->onDisk)
        paths << path;
    return paths;
}

QStringList ProjectLink::changedOnDisk() const
{
    QStringList paths;
    for (const auto& [path, state] : m_files->onDisk) {
        if (!state.isCurrent(path))
            paths << path;
    }
    return paths;
}

InputFiles ProjectLink::inputs() const
{
    InputFiles inputs = m_files->first->images;
    for (const QString& file : files())
        inputs.add(InputFiles::Kind::Project, file);
    for (const std::string& replay : m_files->first->project.tests.replays)
        inputs.add(InputFiles::Kind::Replay, fileOfReplay(replay));
    return inputs;
}

QString ProjectLink::fileOf(const Room& room) const
{
    for (const RoomKey& key : {RoomKey(room.name), RoomKey(m_files->first->indexOf(room).value_or(-1))}) {
        if (const auto found = m_files->rooms.find(key); found != m_files->rooms.end())
            return found->second.file;
    }
    return {};
}

QString ProjectLink::fileOfReplay(const std::string& replay) const
{
    const auto found = m_files->replays.find(replay);
    return found == m_files->replays.end() ? toQt(replay) : found->second;
}

const OpenedLevel* ProjectLink::importOf(const Room& room) const
{
    const auto index = m_files->first->indexOf(room);
    return index && m_files->first->sources[*index] ? &m_files->first->sources[*index]->opened : nullptr;
}

Result<SavedProject> ProjectLink::save(const Project& project, const QString& path, const SaveOptions& options) const
{
    return saveProject(*m_files, project, absolutePath(path), options);
}

std::optional<int> StoredProject::indexOf(const Room& room) const
{
    std::optional<int> found;
    for (int index = 0; index < project.size(); ++index) {
        const Room& other = project[index];
        if (other.file == room.file && other.part == room.part && (!found || other.name == room.name))
            found = index;
    }
    return found;
}

DiskState DiskState::of(const QString& path)
{
    FileStamps stamp = stampsOf({path});
    return {digestOfFile(path), std::move(stamp)};
}

bool DiskState::isCurrent(const QString& path) const
{
    return stampsOf({path}) == stamp || digestOfFile(path) == digest;
}

std::vector<std::string> missingImageWarnings(const Project& project)
{
    std::set<QString> images;
    for (const Shared<Room>& room : project.rooms)
        std::ranges::copy(imagesOf(room->level), std::inserter(images, images.end()));
    Level all;
    for (const QString& image : images)
        all.tilesets.edit().push_back({.image = image.toStdString()});
    return missingImageWarnings(all);
}

Result<OpenedLevel> roomAlone(const OpenedProject& opened, int room)
{
    const Room& chosen = opened.project[room];
    if (chosen.failure)
        return *chosen.failure;
    const OpenedLevel* import = opened.link.importOf(chosen);
    OpenedLevel alone = import ? *import : OpenedLevel();
    alone.level = withoutSourceIds(chosen.level);
    alone.formatId = import ? import->formatId : nativeFormat().id;
    alone.warnings = opened.warnings;
    alone.choices.level = chosen.name;
    alone.levels.clear();
    for (const Shared<Room>& other : opened.project.rooms)
        alone.levels.push_back(other->name);
    for (const QString& file : opened.link.files())
        alone.namedFiles.insert(file);
    return alone;
}

Result<OpenedLevel> readLevelOrRoom(const QString& path, const ReadOptions& options)
{
    // An LDtk level stands alone already, unless its side file has something for all rooms.
    const auto side = options.choices.level.empty() ? Error() : SideFile::of(path);
    if (!listsLevelFiles(path) && (!side || side->project().isNull()))
        return readTunedLevel(path, options);
    const auto opened = readProjectFile(path, options);
    if (!opened)
        return opened.error();
    const Project& project = opened->project;
    const std::string& wanted = options.choices.level;
    const int usual = opened->link.isInPlace() ? 0 : project.start;
    std::optional<int> room = wanted.empty() ? usual : project.findRoom(wanted);
    for (int index = 0; index < project.size() && !room; ++index) {
        if (project[index].part == wanted)
            room = index;
    }
    auto alone = roomAlone(*opened, room.value_or(usual));
    if (!room) {
        std::vector<std::string> names;
        std::ranges::transform(project.rooms, std::back_inserter(names), &Room::name);
        return fileError(path, toQt(concat("no level is named ", inQuotes(wanted), "; there are ", commaList(names))));
    }
    if (alone && wanted.empty() && project.size() > 1)
        alone->warnings.push_back(concat("The project has ", project.size(), " rooms, and only ",
                                         inQuotes(project[usual].name), " was read."));
    return alone;
}

} // namespace tilestep
