#include "recording_follower.h"

#include "formats/strings.h"

#include <tilestep/io/files.h>

#include <QFileInfo>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#include <unistd.h>
#endif

namespace tilestep {
namespace {

constexpr qint64 kMostBytesAtOnce = 1 << 20;

bool isPipe(const QString& path)
{
    std::error_code ignored;
    return std::filesystem::is_fifo(toPath(path), ignored);
}

} // namespace

Result<RecordingFollower::Opening> RecordingFollower::read(const QString& path, const Rules& rules)
{
    Opening opening{GameRecordingReader(rules)};
    const auto text = isPipe(path) ? std::string() : readFile(toPath(path), opensAsJsonOrXml);
    if (const auto taken = text ? opening.reader.read(*text) : text.error(); !taken)
        return inFile(toPath(path), taken.error());
    if (text->empty())
        return opening;

    // A last line with no end counts for now, and is read again when it has one.
    GameRecordingReader ended = opening.reader;
    if (const auto finished = ended.finish(); !finished)
        return inFile(toPath(path), finished.error());
    opening.bytes = std::ssize(*text);
    opening.recording = ended.recording();
    return opening;
}

RecordingFollower::RecordingFollower(const QString& path, Opening opening, Playback& playback, const Rules& rules,
                                     QObject* parent)
    : QObject(parent), m_path(path), m_playback(playback), m_rules(rules), m_reader(std::move(opening.reader)),
      m_bytes(opening.bytes)
{
#ifdef Q_OS_UNIX
    // An ordinary open would wait for the game.
    if (isPipe(path))
        m_pipe.open(::open(QFile::encodeName(path), O_RDONLY | O_NONBLOCK | O_CLOEXEC),
                    QFile::ReadOnly | QFile::Unbuffered, QFile::AutoCloseHandle);
#endif
    if (opening.recording)
        beginTake(std::move(*opening.recording));
    connect(&m_polling, &QTimer::timeout, this, &RecordingFollower::poll);
    m_polling.start(m_pipe.isOpen() ? 15 : 100); // a full pipe would hold the game up
}

void RecordingFollower::poll()
{
    const QByteArray bytes = m_pipe.isOpen() ? fromPipe() : fromFile();
    if (bytes.isEmpty())
        return;
    m_bytes += bytes.size();
    const auto taken = m_reader.read({bytes.data(), static_cast<std::size_t>(bytes.size())});
    publish();
    if (!taken)
        fail(taken.error());
}

QByteArray RecordingFollower::fromFile()
{
    QFile file(m_path);
    if (file.size() == m_bytes || !file.open(QFile::ReadOnly))
        return {};
    if (file.size() < m_bytes)
        startOver();
    file.seek(m_bytes);
    return file.read(kMostBytesAtOnce);
}

QByteArray RecordingFollower::fromPipe()
{
#ifdef Q_OS_UNIX
    QByteArray bytes(kMostBytesAtOnce / 16, Qt::Uninitialized);
    const auto count = ::read(m_pipe.handle(), bytes.data(), bytes.size());
    if (count == 0 && m_bytes > 0) { // the game has closed its end
        std::ignore = m_reader.finish();
        publish();
        startOver();
    }
    return bytes.first(std::max<qsizetype>(count, 0));
#else
    return {};
#endif
}

void RecordingFollower::startOver()
{
    m_reader = GameRecordingReader(m_rules);
    m_bytes = 0;
    m_source.reset();
    m_hasGrown = false;
}

void RecordingFollower::publish()
{
    const auto shown = m_source ? m_source->recording() : nullptr;
    if (m_reader.frames() <= (shown ? std::ssize(shown->frames) : 0))
        return;
    Takes& takes = m_playback.takes();
    GameRecording recording = m_reader.recording();
    if (!shown) {
        if (const auto fits = levelWithCast(takes.level(), recording.cast()); !fits)
            return fail(fits.error());
        return beginTake(std::move(recording));
    }

    // Other new entities are shown as they come, with no need to run the take again.
    const auto isTheLevels = [&](const GameRecording::Track& track) {
        return takes.level().findEntity(track.first->name) && !shown->track(track.first->name);
    };
    const bool runsAgain =
        recording.actions != shown->actions
        || (recording.tracks.size() != shown->tracks.size() && std::ranges::any_of(recording.tracks, isTheLevels));
    const int frame = takes.runner().wantedFrame();
    const bool keepsUp = takes.source() == m_source && m_playback.mode() == Playback::Mode::Paused
                         && (frame == shown->inputs.size() || (frame == 0 && !m_hasGrown));
    m_hasGrown = true;
    recording.thinOut(takes.level());
    m_source->lengthen(std::move(recording));
    takes.lengthen(*m_source, m_source->recording()->inputs, runsAgain);
    if (keepsUp)
        m_playback.seek(takes.replay().inputs.size());
}

void RecordingFollower::beginTake(GameRecording recording)
{
    recording.thinOut(m_playback.takes().level());
    m_source = std::make_shared<RecordingSource>(std::move(recording), m_rules);
    m_playback.open(m_source->recording()->replay(), QFileInfo(m_path).baseName(), m_source);
}

void RecordingFollower::fail(const Error& error)
{
    m_polling.stop();
    m_pipe.close();
    emit failed(inFile(toPath(m_path), error));
}

} // namespace tilestep

#include "moc_recording_follower.cpp"
