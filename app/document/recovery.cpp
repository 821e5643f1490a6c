#include "recovery.h"

#include "disk_file.h"
#include "level_patch.h"

#include <tilestep/io/files.h>

#include <QDir>
#include <QUuid>
#include <QtConcurrentRun>

namespace tilestep {
namespace {

/// The key under which a copy, which is an ordinary level file, holds its RecoveryLabel.
constexpr std::string_view kLabelKey = "tilestep_recovery";
/// That under which the copy of a project holds its outline.
constexpr std::string_view kProjectOutlineKey = "tilestep_recovered_project";

Level labelled(Level level, const RecoveryLabel& label)
{
    Array parts;
    for (const QString& part :
         {label.path, label.name, label.copyId, label.fileDigest, label.editedAt.toUTC().toString(Qt::ISODateWithMs)})
        parts.emplace_back(part.toStdString());
    level.unknown.edit().set(kLabelKey, parts);
    return level;
}

Result<std::pair<Level, RecoveryLabel>> readLabelled(const QString& file, const Rules& rules)
{
    auto loaded = loadLevel(toPath(file), {.rules = &rules});
    if (!loaded)
        return loaded.error();
    QStringList parts;
    if (const Value* label = loaded->level.unknown->find(kLabelKey); label && label->as<Array>()) {
        for (const Value& part : *label->as<Array>())
            parts << (part.as<std::string>() ? toQt(*part.as<std::string>()) : QString());
    }
    loaded->level.unknown.edit().erase(kLabelKey);
    RecoveryLabel label{parts.value(0), parts.value(1), parts.value(2), parts.value(3),
                        QDateTime::fromString(parts.value(4), Qt::ISODateWithMs)};
    if (!label.editedAt.isValid()) {
        // A label may end after its id. Then only the files' times tell whether the level's file has changed.
        label.editedAt = QFileInfo(file).lastModified();
        label.fileDigest = QFileInfo(label.path).lastModified() > label.editedAt ? "unknown" : digestOfFile(label.path);
    }
    return std::pair{loaded->level, label};
}

QString patchFileOf(const QString& file)
{
    return file + ".patch";
}

QString takesFolderOf(const QString& file)
{
    return file + ".takes";
}

QString roomsFolderOf(const QString& file)
{
    return file + ".rooms";
}

void removeCopy(const QString& file)
{
    QFile::remove(file);
    QFile::remove(patchFileOf(file));
    QDir(takesFolderOf(file)).removeRecursively();
    QDir(roomsFolderOf(file)).removeRecursively();
}

std::shared_ptr<QLockFile> lockOf(const QString& file)
{
    return std::make_shared<QLockFile>(file + ".lock");
}

QString uniqueId()
{
    return QUuid::createUuid().toString(QUuid::Id128);
}

/// As much as can be read from a copy and its patch.
Recoverable readCopy(const QString& file, const std::shared_ptr<QLockFile>& lock, const Rules& rules)
{
    auto copy = readLabelled(file, rules);
    if (!copy)
        return {{}, file, lock, std::nullopt, copy.error()};
    auto& [level, label] = *copy;
    if (const Value* outline = level.unknown->find(kProjectOutlineKey)) {
        const auto project = readProjectCopy(*outline, roomsFolderOf(file), rules);
        if (!project)
            return {label, file, lock, std::nullopt, inFile(toPath(file), project.error())};
        return {label, file, lock, level, project->damage, digestOfFile(label.path) != label.fileDigest, *project};
    }
    std::optional<Error> damage;
    const QString patchFile = patchFileOf(file);
    if (const auto patch = readLabelled(patchFile, rules); patch && patch->second.copyId == label.copyId) {
        if (const auto latest = patched(level, patch->first))
            *copy = {*latest, patch->second};
        else
            damage = fileError(patchFile, RecoveryCopy::tr("it does not fit the copy beside it"));
    } else if (!patch && QFile::exists(patchFile)) {
        damage = patch.error();
    }
    return {label, file, lock, level, damage, digestOfFile(label.path) != label.fileDigest};
}

} // namespace

void Recoverable::discard() const
{
    removeCopy(file);
}

std::vector<Recoverable> findRecoverable(const QString& folder, const Rules& rules)
{
    std::vector<Recoverable> found;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files)) {
        const auto lock = lockOf(file.filePath());
        // Whatever a lock file says, it can be removed exactly when no running program holds it.
        lock->removeStaleLockFile();
        if (lock->tryLock() || lock->error() != QLockFile::LockFailedError)
            found.push_back(readCopy(file.filePath(), lock, rules));
    }
    std::ranges::stable_sort(found, std::greater(), &Recoverable::editedAt);
    return found;
}

RecoveryCopy::RecoveryCopy(const Document& document, const QString& folder)
    : m_document(document), m_file(QDir(folder).filePath(uniqueId() + ".json")), m_lock(lockOf(m_file))
{
    connect(&document, &Document::levelChanged, &m_timer, &Delay::startUnlessActive);
    connect(&document, &Document::projectChanged, &m_timer, &Delay::startUnlessActive);
    connect(&document, &Document::statusChanged, this, [this] { isNeeded() ? m_timer.startUnlessActive() : write(); });
}

RecoveryCopy::~RecoveryCopy()
{
    m_writing.waitForFinished();
}

void RecoveryCopy::adopt(const Recoverable& lost)
{
    discard();
    m_file = lost.file;
    m_lock = lost.lock;
}

bool RecoveryCopy::flush()
{
    m_writing.waitForFinished();
    write();
    m_writing.waitForFinished();
    return !isNeeded() || m_writing.result();
}

void RecoveryCopy::discard()
{
    m_timer.stop();
    m_writing.waitForFinished();
    m_whole.reset();
    m_rooms = {};
    removeCopy(m_file);
    m_lock->unlock();
}

QString RecoveryCopy::takesFolder() const
{
    return takesFolderOf(m_file);
}

void RecoveryCopy::setHoldsTakes(bool holds)
{
    if (std::exchange(m_holdsTakes, holds) != holds)
        write();
}

void RecoveryCopy::write()
{
    if (m_writing.isRunning())
        return m_timer.startUnlessActive();
    if (!isNeeded())
        return discard();
    m_timer.stop();
    if (QDir().mkpath(QFileInfo(m_file).path()) && !m_lock->isLocked())
        m_lock->tryLock();

    const RecoveryLabel label{m_document.path(), m_document.name(), {}, m_document.fileDigest(), m_document.editedAt()};
    std::function<Result<>()> work = std::bind_front(&RecoveryCopy::writeLevel, this, m_document.level(), label);
    if (m_document.project())
        work = std::bind_front(&RecoveryCopy::writeProject, this, *m_document.project(), m_document.savedProject(),
                               m_document.savedNames(), label);
    m_writing = QtConcurrent::run([this, work] {
        try {
            const Result<> written = work();
            if (!written)
                emit failed(toQt(written.error().message()));
            return static_cast<bool>(written);
        } catch (const std::bad_alloc&) {
            emit failed(tr("There is not enough memory."));
            return false;
        }
    });
}

Result<> RecoveryCopy::writeLevel(const Level& level, RecoveryLabel label)
{
    const auto patch = m_whole && QFile::exists(m_file) ? patchOf({m_whole->level, level}) : std::nullopt;
    label.copyId = patch ? m_whole->id : uniqueId();
    auto saved = saveLevel(toPath(patch ? patchFileOf(m_file) : m_file), labelled(patch.value_or(level), label));
    if (saved && !patch) {
        m_whole = {level, label.copyId};
        QFile::remove(patchFileOf(m_file));
    }
    return saved;
}

Result<> RecoveryCopy::writeProject(const Project& project, const Project& saved,
                                    const std::vector<std::string>& savedNames, const RecoveryLabel& label)
{
    // The rooms first, under new names, so that the outline on disk always names whole files.
    const auto outline = m_rooms.write(roomsFolderOf(m_file), project, saved, savedNames);
    if (!outline)
        return outline.error();
    const Level holder{.map = TileMap(Grid(1, 1), 1, 1),
                       .unknown = Object{{std::string(kProjectOutlineKey), *outline}}};
    auto written = saveLevel(toPath(m_file), labelled(holder, label));
    if (written)
        m_rooms.removeOthers(roomsFolderOf(m_file));
    return written;
}

} // namespace tilestep
