#pragma once

#include "playback/playback.h"

#include <tilestep/analysis/recording/game_recording_json.h>

#include <QFile>
#include <QTimer>

namespace tilestep {

/// Keeps a take in step with a recording that a game is still writing, to a file or to a pipe. Each time the game
/// begins the recording anew, so does a take. It goes on until it is deleted, or the recording has a bad line.
class RecordingFollower : public QObject {
    Q_OBJECT

public:
    /// What a file held when it was opened.
    struct Opening {
        GameRecordingReader reader;
        qint64 bytes = 0;
        std::optional<GameRecording> recording; ///< absent for a pipe or an empty file
    };

    /// Any thread may call it.
    [[nodiscard]] static Result<Opening> read(const QString& path, const Rules& rules);

    /// The opening's recording becomes a take at once. It must fit the level.
    RecordingFollower(const QString& path, Opening opening, Playback& playback, const Rules& rules, QObject* parent);

signals:
    void failed(const tilestep::Error& error);

private:
    void poll();
    [[nodiscard]] QByteArray fromFile();
    [[nodiscard]] QByteArray fromPipe();
    void startOver();
    void publish();
    void beginTake(GameRecording recording);
    void fail(const Error& error);

    QString m_path;
    QFile m_pipe; ///< open if that is what the path names
    Playback& m_playback;
    const Rules& m_rules;
    GameRecordingReader m_reader;
    qint64 m_bytes = 0; ///< that m_reader has had
    std::shared_ptr<RecordingSource> m_source;
    bool m_hasGrown = false;
    QTimer m_polling;
};

} // namespace tilestep
