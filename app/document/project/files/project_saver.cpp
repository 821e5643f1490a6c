#include "project_saver.h"

#include "document/project/room_names.h"
#include "formats/import/source_id.h"
#include "formats/level_file.h"
#include "formats/references.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/project_json.h>
#include <tilestep/io/replay_json.h>
#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

bool isSameProjectFile(const QString& a, const QString& b)
{
    return !a.isEmpty() && !isResource(a) && resolvedPath(a) == resolvedPath(b);
}

/// Where a file goes when the project moves `from` one place `to` another: it keeps its path if it lies within the
/// project's folder.
QString movedAlong(const QString& file, const QString& from, const QDir& to)
{
    const QString folder = QFileInfo(from).path() + '/';
    return to.filePath(!from.isEmpty() && file.startsWith(folder) ? file.mid(folder.size())
                                                                  : QFileInfo(file).fileName());
}

} // namespace

ProjectSaver::ProjectSaver(const LinkedFiles& before, const Project& project, const QString& path, ProjectKind kind,
                           const SaveOptions& options)
    : m_before(before), m_first(*before.first), m_project(project), m_shared(*project.shared), m_options(options),
      m_after(path == before.path ? before : LinkedFiles{before.first, path, kind}), m_folder(QFileInfo(path).dir()),
      m_isHome(isSameProjectFile(m_first.path, path)), m_kept(m_first.images)
{
    if (path != before.path) {
        for (const auto& [file, state] : before.onDisk)
            m_kept.add(InputFiles::Kind::Project, m_isHome ? QString() : file);
        m_fileNames.offerFilesOf(path, m_kept);
    }
    m_fileNames.claim(path);
}

SavedProject ProjectSaver::save()
{
    planRooms();
    separateSharedFiles();
    placeRooms();
    writeReplays();
    for (RoomPlan& plan : m_plans) {
        if (plan.room->failure || m_after.kind == ProjectKind::Ldtk)
            continue;
        const StoredRoom* source = sourceOf(plan);
        if (source && source->file->isLdtkProject)
            continue;
        if (source || (m_after.kind == ProjectKind::TiledWorld && !plan.stored))
            writeSourceRoom(plan);
        else if (!isAsWritten(plan))
            writeNativeRoom(plan);
    }
    writeLdtkRooms();
    if (m_after.kind == ProjectKind::TiledWorld)
        writeWorld();
    else if (m_after.kind == ProjectKind::Own)
        writeOwnProject();
    dropUnchangedFiles();
    orThrow(m_changes.commit(m_after.path, m_options.onStep));

    QStringList written;
    const QStringList images = imageExtensions();
    for (const auto& [file, content] : m_changes.contents()) {
        written << file;
        if (!images.contains(QFileInfo(file).suffix().toLower()) && !file.endsWith(".replay.json"))
            m_after.onDisk[file] = {content ? digestOf(*content) : QString(), stampsOf({file})};
    }
    std::vector<std::string> lost;
    m_lost.appendTo(lost);
    m_warnings.appendTo(m_projectWarnings);
    const auto said = std::exchange(m_after.said, {m_projectWarnings.begin(), m_projectWarnings.end()});
    std::erase_if(m_projectWarnings, [&](const std::string& warning) { return said.contains(warning); });
    // With something lost, the next save has to say so again.
    m_after.saved = lost.empty() ? std::optional(m_project) : std::nullopt;
    for (int index = 0; index < m_project.size(); ++index)
        m_after.rooms[m_plans[index].key()] = {m_plans[index].file, m_project.rooms[index], m_project.shared,
                                               m_plans[index].corner};
    return {ProjectLink(std::move(m_after)), std::move(m_projectWarnings), std::move(lost), written};
}

void ProjectSaver::planRooms()
{
    std::multimap<std::pair<std::string, std::string>, int> unclaimed;
    for (int index = 0; index < m_first.project.size(); ++index)
        unclaimed.emplace(std::pair(m_first.project[index].file, m_first.project[index].part), index);
    for (const Shared<Room>& room : m_project.rooms)
        m_plans.push_back({&*room});
    for (const bool byName : {true, false}) {
        for (RoomPlan& plan : m_plans) {
            const auto [first, last] = unclaimed.equal_range({plan.room->file, plan.room->part});
            const auto found = std::find_if(first, last, [&](const auto& entry) {
                return !byName || m_first.project[entry.second].name == plan.room->name;
            });
            if (!plan.stored && found != last)
                plan.stored = unclaimed.extract(found).mapped();
        }
    }
    for (const RoomPlan& plan : m_plans) {
        if (plan.stored)
            addNamesByIid(m_names, plan.room->name, plan.room->level);
    }

    std::map<RoomKey, WrittenRoom> renamed;
    for (const auto& [before, now] : m_options.renamed) {
        if (auto entry = m_after.rooms.extract(before))
            renamed[now] = entry.mapped();
    }
    renamed.merge(m_after.rooms);
    m_after.rooms = std::move(renamed);
}

/// A project may list one level twice. Once the two differ, the one that has changed gets a file of its own.
void ProjectSaver::separateSharedFiles()
{
    std::map<std::pair<std::string, std::string>, std::vector<RoomPlan*>> byFile;
    for (RoomPlan& plan : m_plans) {
        if (plan.stored && m_after.kind == ProjectKind::Own)
            byFile[{plan.room->file, plan.room->part}].push_back(&plan);
    }
    for (auto& [file, plans] : byFile) {
        std::stable_partition(plans.begin(), plans.end(), [this](const RoomPlan* plan) {
            return plan->room->level == m_first.project[*plan->stored].level;
        });
        for (RoomPlan* plan : plans) {
            if (plan->room->level != plans.front()->room->level)
                plan->stored.reset();
        }
    }
}

/// Empty if the room needs a file that it has not had before.
QString ProjectSaver::usualFileOf(const RoomPlan& plan)
{
    const Room& room = *plan.room;
    if (m_after.kind == ProjectKind::Ldtk)
        return m_after.path;
    if (room.failure && !room.file.empty())
        return toQt(room.file);
    if (m_after.kind == ProjectKind::Own)
        return plan.stored && m_isHome ? toQt(room.file) : plan.written ? plan.written->file : QString();

    // A world knows its maps by the names of their files.
    const Room* first = plan.stored ? &m_first.project[*plan.stored] : nullptr;
    const bool staysInFolder = resolvedPath(m_folder.path()) == resolvedPath(QFileInfo(m_first.path).path());
    if (first && first->name == room.name && (m_isHome || (staysInFolder && first->level == room.level)))
        return toQt(room.file);
    const bool hasOwnFile = plan.written && (m_isHome || plan.written->file != toQt(room.file));
    return hasOwnFile && plan.written->room->name == room.name ? plan.written->file : QString();
}

void ProjectSaver::placeRooms()
{
    for (RoomPlan& plan : m_plans) {
        if (const auto written = m_after.rooms.find(plan.key()); written != m_after.rooms.end())
            plan.written = written->second;
        m_fileNames.claim(plan.file = usualFileOf(plan));
    }
    QStringList vacated;
    for (const RoomPlan& plan : m_plans) {
        if (m_after.kind == ProjectKind::TiledWorld && plan.written && plan.written->file != plan.file
            && !m_fileNames.isClaimed(plan.written->file) && (m_isHome || plan.written->file != toQt(plan.room->file)))
            m_fileNames.offer(vacated.emplace_back(plan.written->file));
    }
    for (RoomPlan& plan : m_plans) {
        if (!plan.file.isEmpty())
            continue;
        const Room& room = *plan.room;
        if (m_after.kind == ProjectKind::Own) {
            plan.file = m_fileNames.claimFor(room.name, m_folder, "json");
        } else if (plan.stored) {
            const QFileInfo usual(m_isHome ? toQt(room.file) : movedAlong(toQt(room.file), m_first.path, m_folder));
            plan.file = room.name == m_first.project[*plan.stored].name
                            ? m_fileNames.claimLike(usual.filePath())
                            : m_fileNames.claimFor(room.name, usual.dir(), usual.suffix());
        } else {
            const auto model = findModel(m_first, room.level);
            const QString like = model ? toQt(m_first.project[model->room].file) : m_folder.filePath("map.tmx");
            const QFileInfo usual(m_isHome || !model ? like : movedAlong(like, m_first.path, m_folder));
            plan.file = m_fileNames.claimFor(room.name, usual.dir(), usual.suffix());
        }
    }
    // Another room may write the same file again.
    for (const QString& file : vacated) {
        m_changes.remove(file);
        m_changes.remove(sideFileOf(file));
    }
}

bool ProjectSaver::isAsWritten(const RoomPlan& plan) const
{
    return plan.written && plan.written->file == plan.file && plan.written->room->level == plan.room->level
           && plan.written->shared == m_project.shared && QFileInfo::exists(plan.file);
}

void ProjectSaver::writeNativeRoom(const RoomPlan& plan)
{
    // When only the shared parts have changed, most files give the new room as they stand.
    if (auto bytes = plan.written && plan.written->file == plan.file ? readBytes(plan.file) : Error()) {
        const ReadOptions options{{.rules = m_first.options.rules, .types = m_shared.types}, m_first.options.formats};
        const auto read = readNativeRoom(*std::move(bytes), plan.file, options, m_shared);
        if (read && read->level == plan.room->level)
            return;
    }
    Level level = withoutSharedParts(withoutSourceIds(plan.room->level), m_shared);
    const std::set<std::string> inherited = inheritedTypeNames(level, m_shared.types);
    OutputFiles files(plan.file, m_first.images, &m_changes);
    if (level.origin)
        level.origin->file = files.refer(level.origin->file);
    changeImagePaths(level, [&](const QString& image) { return toQt(files.refer(image.toStdString())); });
    orThrow(files.addTo(m_changes, levelToJson(level, inherited)));
}

/// Replays name rooms, so they follow a new name. A project under another name gets copies, which can do so by
/// themselves.
void ProjectSaver::writeReplays()
{
    for (const std::string& replay : m_project.tests.replays) {
        const auto copied = m_before.replays.find(replay);
        const QString from = copied == m_before.replays.end() ? toQt(replay) : copied->second;
        const bool isCopied = m_after.path != m_before.path && !m_isHome;
        auto bytes = isCopied || !m_options.renamed.empty() ? readBytes(from, opensAsJsonOrXml) : Error();
        if (!bytes)
            continue;
        bool isRenamed = false;
        if (auto read = replayFromJson(*bytes, *m_first.options.rules)) {
            const Replay before = *read;
            renameRooms(*read, m_options.renamed);
            isRenamed = *read != before;
            bytes = isRenamed ? replayToJson(*read, *m_first.options.rules) : *bytes;
        }
        QString to =
            isCopied ? movedAlong(from, m_before.path.isEmpty() ? m_first.path : m_before.path, m_folder) : from;
        if (const auto there = readBytes(to); isCopied && (!there || *there != *bytes)) {
            const QFileInfo wanted(to);
            for (int number = 2; QFileInfo::exists(to) || m_changes.contents().contains(to); ++number)
                to = wanted.dir().filePath(
                    QString("%1-%2.%3").arg(wanted.baseName(), QString::number(number), wanted.completeSuffix()));
        }
        if (isCopied)
            m_after.replays[replay] = to;
        if (isCopied || isRenamed)
            m_changes.write(to, *std::move(bytes));
    }
}

std::string ProjectSaver::ownText(Project project, const std::function<std::string(int)>& referenceOf)
{
    OutputFiles files(m_after.path, m_first.images, &m_changes);
    referFromProject(project, files, m_after.replays);
    files.addCompanionsTo(m_changes);
    for (int index = 0; index < project.size(); ++index)
        project.rooms[index].edit().file = referenceOf(index);
    return projectToJson(project);
}

void ProjectSaver::writeOwnProject()
{
    Project project = m_project;
    for (int index = 0; index < project.size(); ++index) {
        if (m_plans[index].file != toQt(project[index].file))
            project.rooms[index].edit().part.clear();
    }
    std::string text = ownText(project, [this](int index) {
        const RoomPlan& plan = m_plans[index];
        return plan.stored && m_isHome ? m_first.references[*plan.stored]
                                       : referenceTo(plan.file, m_after.path).toStdString();
    });
    // A file that says the same keeps its layout and its comments, but choices that came as flags are not in it yet.
    if (m_isHome && choicesToKeep(m_first.options).empty()
        && text == ownText(m_first.project, [this](int index) { return m_first.references[index]; }))
        text = m_first.bytes;
    orThrow(m_kept.allow(m_after.path));
    m_changes.write(m_after.path, std::move(text));
}

void ProjectSaver::dropUnchangedFiles()
{
    std::vector<std::string> changed;
    std::erase_if(m_changes.contents(), [&](const auto& change) {
        const auto& [file, content] = change;
        const QString digest = content ? digestOf(*content) : QString();
        const auto known = m_after.onDisk.find(file);
        const bool isKnown = known != m_after.onDisk.end();
        const bool exists = QFileInfo::exists(file);
        if (isKnown && known->second.digest == digest && (exists || !content))
            return true;
        const DiskState now = DiskState::of(file);
        if (now.digest == digest && exists == content.has_value()) {
            if (!file.endsWith(".replay.json"))
                m_after.onDisk[file] = now;
            return true;
        }
        if (isKnown && exists && now.digest != known->second.digest && !m_options.overwritesChanges)
            changed.push_back(file.toStdString());
        return false;
    });
    if (!changed.empty())
        throw ParseError(
            {.file = changed.front(),
             .cause = concat(changed.size() == 1 ? "it has" : concat("it and ", changed.size() - 1, " more have"),
                             " changed on disk since the project was read, so nothing was saved")});
}

Result<SavedProject> saveProject(const LinkedFiles& files, const Project& project, const QString& path,
                                 const SaveOptions& options)
{
    const bool isOwnFile = isSameProjectFile(files.path, path);
    const std::optional<ProjectKind> kind = isOwnFile ? files.kind : projectKindByName(path);
    if (kind != ProjectKind::Own && kind != files.first->kind)
        return fileError(path, "a project is saved under a name that ends in .tilestep, or as its own file does; "
                               "other formats are exports");
    auto saved = guarded([&] {
        // What is on disk counts only once an earlier save has been seen through.
        std::ignore = orThrow(finishInterruptedSave(path));
        return ProjectSaver(files, project, isOwnFile ? files.path : path, *kind, options).save();
    });
    return saved || !saved.error().file.empty() ? std::move(saved) : inFile(toPath(path), saved.error());
}

} // namespace tilestep
