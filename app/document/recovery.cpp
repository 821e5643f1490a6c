#include "recovery.h"

#include <QDir>
#include <QUuid>
#include <QtConcurrentRun>

namespace tilestep {
namespace {

/// The key under which a copy, which is an ordinary level file, says where it came from.
constexpr std::string_view kOriginKey = "tilestep_recovery";

} // namespace

Autosave::Autosave(const Document& document, const QString& folder, QObject* parent)
    : QObject(parent), m_document(document),
      m_file(QDir(folder).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")), m_lock(m_file + ".lock")
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(2000);
    connect(&m_timer, &QTimer::timeout, this, &Autosave::write);
    connect(&document, &Document::levelChanged, this, &Autosave::schedule);
    connect(&document, &Document::statusChanged, this, [this] { m_document.isModified() ? schedule() : flush(); });
}

Autosave::~Autosave()
{
    m_writing.waitForFinished();
    QFile::remove(m_file);
}

void Autosave::schedule()
{
    if (!m_timer.isActive())
        m_timer.start();
}

void Autosave::flush()
{
    m_writing.waitForFinished();
    write();
    m_writing.waitForFinished();
}

void Autosave::write()
{
    if (m_writing.isRunning())
        return schedule();
    if (!m_document.isModified()) {
        QFile::remove(m_file);
        return;
    }
    if (!m_lock.isLocked() && QDir().mkpath(QFileInfo(m_file).path()))
        m_lock.tryLock();

    Level copy = m_document.level();
    copy.unknown.edit().set(kOriginKey, Array{m_document.path().toStdString(), m_document.name().toStdString()});
    m_writing = QtConcurrent::run([this, copy] {
        if (const auto saved = saveLevel(toPath(m_file), copy); !saved)
            emit failed(toQt(saved.error().message()));
    });
}

void Recoverable::discard() const
{
    QFile::remove(file);
}

std::vector<Recoverable> findRecoverable(const QString& folder)
{
    std::vector<Recoverable> found;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time | QDir::Reversed)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0); // stale only when its process has gone, however old it is
        auto loaded = lock.tryLock() ? loadLevel(toPath(file.filePath())) : Error();
        const Value* origin = loaded ? loaded->level.unknown->find(kOriginKey) : nullptr;
        const Array* parts = origin ? origin->as<Array>() : nullptr;
        if (!parts || parts->size() != 2 || !parts->front().as<std::string>() || !parts->back().as<std::string>())
            continue;
        found.push_back({file.filePath(), toQt(*parts->front().as<std::string>()),
                         toQt(*parts->back().as<std::string>()), loaded->level});
        found.back().level.unknown.edit().erase(kOriginKey);
    }
    return found;
}

} // namespace tilestep

#include "moc_recovery.cpp"
