#include "document.h"

#include "disk_file.h"
#include "formats/references.h"
#include "formats/tiling/rule_painting.h"
#include "project/shared_edits.h"

#include <QFileInfo>

namespace tilestep {
namespace {

void followRulesOfRooms(const Project& before, Project& after, std::optional<int> except = {})
{
    const auto hasRules = [](const ArtLayer& layer) { return layer.rules.has_value(); };
    for (int room = 0; room < after.size(); ++room) {
        if (room == except || (room < before.size() && &before[room] == &after[room])
            || std::ranges::none_of(*after[room].level.layers, hasRules))
            continue;
        const auto was = before.findRoom(after[room].name);
        if (was && before[*was].level != after[room].level)
            followTileRules(before[*was].level, after.rooms[room].edit().level);
    }
}

} // namespace

/// Holds the whole level before and after. Levels share what they have in common, so that costs only what changed.
class Document::EditCommand : public QUndoCommand {
public:
    EditCommand(Document& document, const QString& text, Version after, QString gesture)
        : QUndoCommand(text), m_document(document), m_before(document.version()), m_after(std::move(after)),
          m_gesture(std::move(gesture))
    {
    }

    void undo() override { show(m_before, {}); }
    void redo() override { show(m_after, m_gesture); }
    [[nodiscard]] int id() const override { return m_gesture.isEmpty() ? -1 : 0; }
    bool mergeWith(const QUndoCommand* command) override
    {
        const auto* next = static_cast<const EditCommand*>(command);
        if (next->m_gesture != m_gesture)
            return false;
        m_after = next->m_after;
        setObsolete(m_after.level == m_before.level && m_after.project == m_before.project);
        return true;
    }

private:
    /// An edit that is not of the room that was in hand leaves the present one there.
    void show(Version version, const QString& gesture)
    {
        if (version.project && m_before.level == m_after.level
            && (*m_before.roomIds)[m_before.room] == (*m_after.roomIds)[m_after.room]) {
            version.room = version.roomWithId(m_document.idOfRoom(m_document.room())).value_or(version.room);
            version.level = (*version.project)[version.room].level;
        }
        m_document.setVersion(version, gesture);
    }

    Document& m_document;
    Version m_before;
    Version m_after;
    QString m_gesture;
};

Document::Document(Level level, const QString& path, QString name, const std::optional<QString>& fileDigest,
                   const Rules& rules, std::optional<SourceLink> source)
    : m_rules(rules), m_level(std::move(level)), m_name(std::move(name)), m_source(std::move(source))
{
    connect(&m_undoStack, &QUndoStack::cleanChanged, this, &Document::statusChanged);

    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, qOverload<>(&QTimer::start));
    if (!path.isEmpty())
        markSaved(path, fileDigest ? *fileDigest : digestOfFile(path));
}

Document::Document(Project project, const QString& path, QString name, const Rules& rules, ProjectLink link)
    : Document(Level(), {}, std::move(name), {}, rules)
{
    setProject(std::move(project));
    m_projectLink = std::move(link);
    if (!path.isEmpty())
        markSaved(path, digestOfFile(path));
}

QString Document::name() const
{
    const QFileInfo file(m_path);
    // Each level of a project is exported, or saved elsewhere, under a name of its own.
    if (m_source && m_source->onDisk().file.opened.levels.size() > 1)
        return QString("%1-%2.%3").arg(file.completeBaseName(), part().mid(1).replace('/', '-'), file.suffix());
    if (!m_path.isEmpty())
        return file.fileName();
    return m_name.isEmpty() ? tr("untitled") : m_name;
}

QString Document::part() const
{
    return m_source && !m_source->onDisk().name().empty() ? '#' + toQt(m_source->onDisk().name()) : QString();
}

InputFiles Document::inputs() const
{
    InputFiles files = m_filesRead;
    files.add(InputFiles::Kind::Level, m_path);
    files.addNamedBy(m_level);
    for (int room = 0; m_project && room < m_project->size(); ++room)
        files.addNamedBy((*m_project)[room].level);
    if (m_projectLink)
        files.add(m_projectLink->inputs());
    if (m_source)
        files.add(InputFiles::Kind::Named, sideFileOf(m_path));
    return files;
}

void Document::edit(const QString& text, const std::function<void(Level&)>& change, const QString& gesture)
{
    Level after = m_level;
    change(after);
    followTileRules(m_level, after);
    replace(text, std::move(after), gesture);
}

void Document::replace(const QString& text, Level after, const QString& gesture)
{
    if (after == m_level)
        return;
    if (m_project && (*m_project)[m_room].failure)
        return emit refused(tr("%1 could not be read, so it cannot be edited.").arg(toQt((*m_project)[m_room].name)));
    if (!m_project)
        return m_undoStack.push(new EditCommand(*this, text, {std::move(after)}, gesture));
    Project project = *m_project;
    project.rooms[m_room].edit().level = std::move(after);
    shareEdits(project, m_room, m_level);
    followRulesOfRooms(*m_project, project, m_room);
    replaceRooms(text, std::move(project), gesture);
}

void Document::editProject(const QString& text, const std::function<void(Project&)>& change, const QString& gesture)
{
    Project after = *m_project;
    change(after);
    followRulesOfRooms(*m_project, after);
    replaceRooms(text, std::move(after), gesture);
}

void Document::replaceRooms(const QString& text, Project after, const QString& gesture)
{
    std::vector<std::string> formerNames;
    formerNames.reserve(after.rooms.size());
    for (int room = 0; room < after.size(); ++room) {
        const bool isRenamed = after.size() == m_project->size() && after[room].name != (*m_project)[room].name
                               && !m_project->findRoom(after[room].name) && !after.findRoom((*m_project)[room].name);
        formerNames.push_back((isRenamed ? *m_project : after)[room].name);
    }
    replaceProject(text, std::move(after), formerNames, gesture);
}

void Document::replaceProject(const QString& text, Project project, const std::vector<std::string>& formerNames,
                              const QString& gesture)
{
    if (project == *m_project)
        return;
    std::vector<int> ids;
    for (int room = 0; room < project.size(); ++room) {
        const bool stays = room < m_project->size() && (*m_project)[room].name == formerNames[room];
        const auto former = stays ? room : m_project->findRoom(formerNames[room]);
        ids.push_back(former ? idOfRoom(*former) : m_roomsMade++);
    }
    Version after{.project = std::move(project), .roomIds = ids == *m_roomIds ? m_roomIds : Shared(ids)};
    after.room = after.roomWithId(idOfRoom(m_room)).value_or(after.project->start);
    after.level = (*after.project)[after.room].level;
    m_undoStack.push(new EditCommand(*this, text, std::move(after), gesture));
}

void Document::setProject(Project project)
{
    m_projectLink.emplace(ReadOptions{{.rules = &m_rules}});
    std::vector<int> ids(project.rooms.size());
    std::ranges::generate(ids, [this] { return m_roomsMade++; });
    const Level level = project[project.start].level;
    const int start = project.start;
    m_asOpened = {level, std::move(project), start, std::move(ids)};
    setVersion(m_asOpened, {});
}

std::optional<int> Document::Version::roomWithId(int id) const
{
    const auto found = std::ranges::find(*roomIds, id);
    return found == roomIds->end() ? std::nullopt : std::optional(static_cast<int>(found - roomIds->begin()));
}

RoomNames Document::Version::renamedSince(const Version& earlier) const
{
    RoomNames names;
    for (int was = 0; was < std::ssize(*earlier.roomIds); ++was) {
        const int id = (*earlier.roomIds)[was];
        const auto is = was < std::ssize(*roomIds) && (*roomIds)[was] == id ? was : roomWithId(id);
        if (is && (*project)[*is].name != (*earlier.project)[was].name)
            names[(*earlier.project)[was].name] = (*project)[*is].name;
    }
    return names;
}

std::optional<int> Document::roomWithId(int id) const
{
    const auto found = std::ranges::find(*m_roomIds, id);
    return found == m_roomIds->end() ? std::nullopt : std::optional(static_cast<int>(found - m_roomIds->begin()));
}

std::vector<std::string> Document::savedNames() const
{
    std::vector<std::string> names;
    for (const int id : *m_roomIds) {
        const auto saved = m_saved.roomWithId(id);
        names.push_back(saved ? (*m_saved.project)[*saved].name : std::string());
    }
    return names;
}

void Document::setSavedProject(Project onDisk, const std::vector<std::string>& namesOnDisk)
{
    std::vector<int> ids;
    for (const Shared<Room>& stored : onDisk.rooms) {
        const auto found = std::ranges::find(namesOnDisk, stored->name);
        ids.push_back(found == namesOnDisk.end() ? m_roomsMade++ : (*m_roomIds)[found - namesOnDisk.begin()]);
    }
    m_saved = {.project = std::move(onDisk), .roomIds = std::move(ids)};
}

RoomNames Document::renamedRooms() const
{
    return version().renamedSince(m_saved.project ? m_saved : m_asOpened);
}

void Document::showRoom(int room)
{
    if (std::exchange(m_room, room) == room)
        return;
    const Level before = std::exchange(m_level, (*m_project)[room].level);
    m_lastGesture.clear();
    emit roomChanged();
    emit levelChanged({before, m_level}, false);
}

void Document::setVersion(const Version& version, const QString& gesture)
{
    const Version before = this->version();
    m_level = version.level;
    m_project = version.project;
    m_room = version.room;
    m_roomIds = version.roomIds;
    const bool continuing = std::exchange(m_lastGesture, gesture) == gesture && !gesture.isEmpty();
    m_editedAt = QDateTime::currentDateTimeUtc();

    if (const RoomNames names = version.renamedSince(before); !names.empty())
        emit roomsRenamed(names);
    const bool isAnotherRoom =
        m_room != before.room || (before.project && (*before.roomIds)[before.room] != idOfRoom(m_room));
    if (isAnotherRoom)
        emit roomChanged();
    if (!m_project || isAnotherRoom || m_level != before.level)
        emit levelChanged({before.level, m_level}, continuing);
    if (m_project)
        emit projectChanged(before.project.value_or(Project()), continuing);
}

void Document::markSaved(const QString& path, const QString& fileDigest)
{
    m_path = absolutePath(path);
    m_fileDigest = fileDigest;
    m_saved = m_project ? version() : Version();
    m_knownStamps = stampsOf(watchedFiles());
    // A source is often written twice in a row, and the second time may have come while it was being read.
    if (m_source) {
        m_knownStamps.clear();
        m_settle.start();
    }
    watchFile();
    m_undoStack.setClean();
    emit statusChanged();
    emit saved();
}

void Document::markRecovered(const QDateTime& editedAt)
{
    m_editedAt = editedAt;
    m_undoStack.resetClean();
}

void Document::reload(const Level& level, const QString& fileDigest)
{
    replace(tr("Reload"), level);
    markSaved(m_path, fileDigest);
}

QStringList Document::watchedFiles() const
{
    if (m_projectLink)
        return QStringList{m_path} + m_projectLink->files();
    return QStringList{m_path} + (m_source ? m_source->onDisk().otherFiles : QStringList());
}

void Document::watchFile()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.empty())
        m_watcher.removePaths(watched);
    // The folder too, because a file that is replaced, not rewritten, drops out of the watch.
    QStringList paths;
    for (const QString& file : watchedFiles())
        paths << file << QFileInfo(file).absolutePath();
    paths.removeDuplicates();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (!paths.empty())
        m_watcher.addPaths(paths);
}

void Document::checkFile()
{
    const FileStamps stamps = stampsOf(watchedFiles());
    if (std::exchange(m_knownStamps, stamps) == stamps)
        return;
    watchFile();
    if (QFileInfo::exists(m_path))
        emit changedOnDisk();
    else
        m_undoStack.resetClean(); // the window now holds the only copy
}

} // namespace tilestep

#include "moc_document.cpp"
