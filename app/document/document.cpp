#include "document.h"

#include "disk_file.h"
#include "formats/references.h"

#include <QFileInfo>

namespace tilestep {

/// Holds the whole level before and after. Levels share what they have in common, so that costs only what changed.
class Document::EditCommand : public QUndoCommand {
public:
    EditCommand(Document& document, const QString& text, Version after, QString gesture)
        : QUndoCommand(text), m_document(document), m_before{document.m_level, document.m_project, document.m_room},
          m_after(std::move(after)), m_gesture(std::move(gesture))
    {
    }

    void undo() override { m_document.setVersion(m_before, {}); }
    void redo() override { m_document.setVersion(m_after, m_gesture); }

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
    if (m_source)
        files.add(InputFiles::Kind::Named, sideFileOf(m_path));
    return files;
}

void Document::edit(const QString& text, const std::function<void(Level&)>& change, const QString& gesture)
{
    Level after = m_level;
    change(after);
    if (after == m_level)
        return;
    if (m_project)
        return editProject(
            text, [&](Project& project) { project.rooms[m_room].edit().level = after; }, gesture);
    m_undoStack.push(new EditCommand(*this, text, {std::move(after)}, gesture));
}

void Document::editProject(const QString& text, const std::function<void(Project&)>& change, const QString& gesture)
{
    Project after = *m_project;
    change(after);
    if (after == *m_project)
        return;
    const int room =
        after.findRoom((*m_project)[m_room].name).value_or(after.size() == m_project->size() ? m_room : after.start);
    m_undoStack.push(new EditCommand(*this, text, {after[room].level, after, room}, gesture));
}

void Document::setProject(Project project)
{
    const Level level = project[project.start].level;
    const int start = project.start;
    setVersion({level, std::move(project), start}, {});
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
    const Level before = std::exchange(m_level, version.level);
    const std::optional<Project> projectBefore = std::exchange(m_project, version.project);
    const bool continuing = std::exchange(m_lastGesture, gesture) == gesture && !gesture.isEmpty();
    m_editedAt = QDateTime::currentDateTimeUtc();
    if (std::exchange(m_room, version.room) != version.room)
        emit roomChanged();
    if (!m_project || m_level != before)
        emit levelChanged({before, m_level}, continuing);
    if (m_project)
        emit projectChanged(projectBefore.value_or(Project()), continuing);
}

void Document::markSaved(const QString& path, const QString& fileDigest)
{
    m_path = absolutePath(path);
    m_fileDigest = fileDigest;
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
    edit(tr("Reload"), [&](Level& current) { current = level; });
    markSaved(m_path, fileDigest);
}

QStringList Document::watchedFiles() const
{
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
