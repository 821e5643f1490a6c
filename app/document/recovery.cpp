#include "recovery.h"

#include "level_patch.h"

#include <QDir>
#include <QUuid>
#include <QtConcurrentRun>

namespace tilestep {
namespace {

/// The key under which a copy, which is an ordinary level file, holds its Label.
constexpr std::string_view kLabelKey = "tilestep_recovery";

struct Label {
    QString path; ///< the file that the level came from, if any
    QString name;
    QString copyId; ///< shared by a whole copy and the patches to it
};

Level labelled(Level level, const Label& label)
{
    level.unknown.edit().set(kLabelKey,
                             Array{label.path.toStdString(), label.name.toStdString(), label.copyId.toStdString()});
    return level;
}

std::optional<std::pair<Level, Label>> readLabelled(const QString& file)
{
    auto loaded = loadLevel(toPath(file));
    const Value* label = loaded ? loaded->level.unknown->find(kLabelKey) : nullptr;
    const Array* parts = label ? label->as<Array>() : nullptr;
    if (!parts || parts->size() != 3 || !std::ranges::all_of(*parts, &Value::as<std::string>))
        return std::nullopt;
    const auto part = [parts](int index) { return toQt(*(*parts)[index].as<std::string>()); };
    std::pair copy{loaded->level, Label{part(0), part(1), part(2)}};
    copy.first.unknown.edit().erase(kLabelKey);
    return copy;
}

QString patchFileOf(const QString& file)
{
    return file + ".patch";
}

void removeCopy(const QString& file)
{
    QFile::remove(file);
    QFile::remove(patchFileOf(file));
}

QString uniqueId()
{
    return QUuid::createUuid().toString(QUuid::Id128);
}

} // namespace

RecoveryCopy::RecoveryCopy(const Document& document, const QString& folder, QObject* parent)
    : QObject(parent), m_document(document), m_file(QDir(folder).filePath(uniqueId() + ".json")),
      m_lock(m_file + ".lock")
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(2000);
    connect(&m_timer, &QTimer::timeout, this, &RecoveryCopy::write);
    connect(&document, &Document::levelChanged, this, &RecoveryCopy::schedule);
    connect(&document, &Document::statusChanged, this, [this] { m_document.isModified() ? schedule() : write(); });
}

RecoveryCopy::~RecoveryCopy()
{
    m_writing.waitForFinished();
    removeCopy(m_file);
}

void RecoveryCopy::schedule()
{
    if (!m_timer.isActive())
        m_timer.start();
}

bool RecoveryCopy::flush()
{
    m_writing.waitForFinished();
    write();
    m_writing.waitForFinished();
    return m_whole.has_value();
}

void RecoveryCopy::write()
{
    if (m_writing.isRunning())
        return schedule();
    m_timer.stop();
    if (!m_document.isModified()) {
        m_whole.reset();
        return removeCopy(m_file);
    }
    if (!m_lock.isLocked() && QDir().mkpath(QFileInfo(m_file).path()))
        m_lock.tryLock();

    m_writing =
        QtConcurrent::run([this, level = m_document.level(), path = m_document.path(), name = m_document.name()] {
            const auto patch = m_whole ? patchBetween(m_whole->level, level) : std::nullopt;
            const QString id = patch ? m_whole->id : uniqueId();
            const auto saved = saveLevel(toPath(patch ? patchFileOf(m_file) : m_file),
                                         labelled(patch.value_or(level), {path, name, id}));
            if (!saved)
                emit failed(toQt(saved.error().message()));
            else if (!patch)
                m_whole = {level, id};
        });
}

void Recoverable::discard() const
{
    removeCopy(file);
}

std::vector<Recoverable> findRecoverable(const QString& folder)
{
    std::vector<Recoverable> found;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time | QDir::Reversed)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0); // stale only when its process has gone, however old it is
        const auto whole = lock.tryLock() ? readLabelled(file.filePath()) : std::nullopt;
        if (!whole)
            continue;
        const auto& [level, label] = *whole;
        const auto patch = readLabelled(patchFileOf(file.filePath()));
        const auto latest = patch && patch->second.copyId == label.copyId ? patched(level, patch->first) : std::nullopt;
        const Label& newest = latest ? patch->second : label;
        found.push_back({file.filePath(), newest.path, newest.name, latest.value_or(level)});
    }
    return found;
}

} // namespace tilestep
