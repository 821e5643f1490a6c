#include "take_store.h"

#include "document/disk_file.h"
#include "formats/references.h"

#include <tilestep/io/files.h>
#include <tilestep/io/replay_json.h>

#include <QDir>
#include <QtConcurrentRun>

namespace tilestep {
namespace {

constexpr std::string_view kTakeNameKey = "tilestep_take";

/// In the order in which the takes began.
QFileInfoList takeFilesIn(const QString& folder)
{
    return QDir(folder).entryInfoList({"*.replay.json"}, QDir::Files, QDir::Name);
}

/// Returns the file.
Result<QString> writeTake(const QString& folder, Take take, const Rules& rules)
{
    take.replay.unknown.set(kTakeNameKey, take.name.toStdString());
    const std::string text = replayToJson(take.replay, rules);
    const QString file = folder + QString("/%1-%2.replay.json").arg(take.began).arg(digestOf(text));
    QDir().mkpath(folder);
    const Result<> written = writeFile(toPath(file), text);
    return written ? Result(file) : written.error();
}

Result<Take> readTake(const QFileInfo& file, const Rules& rules)
{
    auto replay = loadReplay(toPath(file.filePath()), rules);
    if (!replay)
        return replay.error();
    const Value* value = replay->unknown.find(kTakeNameKey);
    const QString name = value && value->as<std::string>() ? toQt(*value->as<std::string>()) : file.baseName();
    replay->unknown.erase(kTakeNameKey);
    return Take{.name = name, .replay = std::move(*replay), .began = file.baseName().section('-', 0, 0).toLongLong()};
}

} // namespace

TakeStore::TakeStore(const Document& document, Playback& playback, RecoveryCopy& recoveryCopy, QString root)
    : m_document(document), m_playback(playback), m_recoveryCopy(recoveryCopy), m_root(std::move(root)),
      m_folder(folderOfLevel())
{
    connect(&playback.takes(), &Takes::edited, &m_timer, &Delay::startUnlessActive);
    connect(&document, &Document::saved, this, [this] {
        if (const QString before = std::exchange(m_folder, folderOfLevel()); before != m_folder) {
            // The file that is left behind keeps the takes that were played on it.
            if (!before.isEmpty()) {
                stop();
                std::ignore = update(before, worthKeeping());
            }
            std::ignore = flush();
        }
    });
}

TakeStore::~TakeStore()
{
    stop();
}

QString TakeStore::folderOfLevel() const
{
    const QString& path = m_document.path();
    if (m_document.project() && !path.isEmpty())
        return path + ".takes";
    return path.isEmpty() ? QString() : m_root + '/' + digestOf((resolvedPath(path) + m_document.part()).toStdString());
}

std::vector<Take> TakeStore::worthKeeping() const
{
    std::vector<Take> takes;
    std::ranges::copy_if(m_playback.takes().all(), std::back_inserter(takes), [this](const Take& take) {
        return !take.source && take.replay.inputs.size() > 0 && (!m_folder.isEmpty() || take.replay != m_demo);
    });
    return takes;
}

void TakeStore::restore()
{
    QFileInfoList files = takeFilesIn(m_recoveryCopy.takesFolder());
    m_recoveryCopy.setHoldsTakes(!files.empty());
    if (!m_folder.isEmpty())
        files << takeFilesIn(m_folder);

    std::vector<Take> takes;
    for (const QFileInfo& file : std::as_const(files)) {
        if (const auto take = readTake(file, m_document.rules()))
            m_stored.push_back({takes.emplace_back(*take), file.filePath()});
        else
            emit notice(tr("A take could not be brought back. %1").arg(toQt(take.error().message())));
    }
    if (!takes.empty())
        m_playback.restore(std::move(takes));
}

Result<> TakeStore::flush()
{
    stop();
    write();
    m_writing.waitForFinished();
    Result<> written = m_writing.result();
    if (written && !m_folder.isEmpty())
        m_recoveryCopy.setHoldsTakes(false);
    return written;
}

void TakeStore::stop()
{
    m_timer.stop();
    m_writing.waitForFinished();
}

void TakeStore::write()
{
    if (m_writing.isRunning())
        return m_timer.start();
    if (m_folder.isEmpty())
        m_recoveryCopy.setHoldsTakes(hasUnsavedTakes());
    m_writing = QtConcurrent::run(&TakeStore::update, this,
                                  m_folder.isEmpty() ? m_recoveryCopy.takesFolder() : m_folder, worthKeeping());
}

Result<> TakeStore::update(const QString& folder, const std::vector<Take>& takes)
{
    std::erase_if(m_stored, [&](const Stored& stored) { return !stored.file.startsWith(folder + '/'); });
    const std::size_t before = m_stored.size();
    for (const Take& take : takes) {
        if (std::ranges::count(m_stored, take, &Stored::take) > 0)
            continue;
        const auto file = writeTake(folder, take, m_document.rules());
        if (!file) {
            emit notice(tr("The takes could not be kept. %1").arg(toQt(file.error().message())));
            return file.error();
        }
        m_stored.push_back({take, *file});
    }
    const bool hasGrown = m_stored.size() > before;
    std::erase_if(m_stored, [&](const Stored& stored) {
        const bool isOutdated = std::ranges::count(takes, stored.take) == 0;
        if (isOutdated)
            QFile::remove(stored.file);
        return isOutdated;
    });
    if (hasGrown)
        removeOldest(folder);
    return {};
}

void TakeStore::removeOldest(const QString& folder)
{
    QFileInfoList files = takeFilesIn(folder);
    std::ranges::stable_sort(files, {}, [](const QFileInfo& file) { return file.lastModified(); });
    qsizetype kept = 0;
    for (qint64 bytes = 0; !files.empty() && kept < kMostTakes; ++kept) {
        bytes += files.last().size();
        if (bytes > kMostBytes && kept > 0)
            break;
        files.removeLast();
    }
    for (const QFileInfo& file : std::as_const(files))
        QFile::remove(file.filePath());
    if (!files.empty())
        emit notice(tr("Only the latest %1 takes will come back. Save Replay keeps one for good.").arg(kept));

    for (const QFileInfo& level :
         QDir(m_root).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Time).mid(kMostLevels))
        QDir(level.filePath()).removeRecursively();
}

} // namespace tilestep

#include "moc_take_store.cpp"
