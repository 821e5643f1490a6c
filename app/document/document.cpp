#include "document.h"

#include "disk_file.h"
#include "formats/references.h"

#include <QFileInfo>

namespace tilestep {
namespace {

std::pair<QDateTime, qint64> stampOf(const QString& path)
{
    const QFileInfo file(path);
    return {file.lastModified(), file.size()};
}

} // namespace

/// Holds the whole level before and after. Levels share what they have in common, so that costs only what changed.
class Document::EditCommand : public QUndoCommand {
public:
    EditCommand(Document& document, const QString& text, Level after, QString gesture)
        : QUndoCommand(text), m_document(document), m_before(document.m_level), m_after(std::move(after)),
          m_gesture(std::move(gesture))
    {
    }

    void undo() override { m_document.setLevel(m_before, {}); }
    void redo() override { m_document.setLevel(m_after, m_gesture); }

    [[nodiscard]] int id() const override { return m_gesture.isEmpty() ? -1 : 0; }
    bool mergeWith(const QUndoCommand* command) override
    {
        const auto* next = static_cast<const EditCommand*>(command);
        if (next->m_gesture != m_gesture)
            return false;
        m_after = next->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    Level m_before;
    Level m_after;
    QString m_gesture;
};

Document::Document(Level level, const QString& path, QString name, const std::optional<QString>& fileDigest,
                   const Rules& rules)
    : m_rules(rules), m_level(std::move(level)), m_name(std::move(name))
{
    connect(&m_undoStack, &QUndoStack::cleanChanged, this, &Document::statusChanged);

    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, qOverload<>(&QTimer::start));
    if (!path.isEmpty())
        markSaved(path, fileDigest ? *fileDigest : digestOfFile(path));
}

QString Document::name() const
{
    if (!m_path.isEmpty())
        return QFileInfo(m_path).fileName();
    return m_name.isEmpty() ? tr("untitled") : m_name;
}

InputFiles Document::inputs() const
{
    InputFiles files = m_filesRead;
    files.add(InputFiles::Kind::Level, m_path);
    files.addNamedBy(m_level);
    return files;
}

void Document::edit(const QString& text, const std::function<void(Level&)>& change, const QString& gesture)
{
    Level after = m_level;
    change(after);
    if (after != m_level)
        m_undoStack.push(new EditCommand(*this, text, std::move(after), gesture));
}

void Document::setLevel(const Level& level, const QString& gesture)
{
    const Level before = std::exchange(m_level, level);
    const bool continuing = std::exchange(m_lastGesture, gesture) == gesture && !gesture.isEmpty();
    m_editedAt = QDateTime::currentDateTimeUtc();
    emit levelChanged({before, m_level}, continuing);
}

void Document::markSaved(const QString& path, const QString& fileDigest)
{
    m_path = absolutePath(path);
    m_fileDigest = fileDigest;
    m_knownStamp = stampOf(m_path);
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

void Document::watchFile()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.empty())
        m_watcher.removePaths(watched);
    // The folder too, because a file that is replaced, not rewritten, drops out of the watch.
    m_watcher.addPaths({m_path, QFileInfo(m_path).absolutePath()});
}

void Document::checkFile()
{
    const auto stamp = stampOf(m_path);
    if (std::exchange(m_knownStamp, stamp) == stamp)
        return;
    watchFile();
    if (QFileInfo::exists(m_path))
        emit changedOnDisk();
    else
        m_undoStack.resetClean(); // the window now holds the only copy
}

} // namespace tilestep

#include "moc_document.cpp"
