#pragma once

#include "document/recovery.h"
#include "playback/playback.h"

namespace tilestep {

/// Keeps a level's takes on disk, from a moment after they change. Each is a replay file that is named for its content
/// and never rewritten, so two programs with the same level open add to each other's takes.
/// Every level file has a folder in `root`, and a project has one beside it. The takes of a level that has no file go
/// with its recovery copy.
class TakeStore : public QObject {
    Q_OBJECT

public:
    // Past any of these, what was written longest ago is removed.
    static constexpr int kMostTakes = 100;          ///< of one level
    static constexpr qint64 kMostBytes = 4'000'000; ///< of one level, though its latest take may be larger
    static constexpr int kMostLevels = 200;

    TakeStore(const Document& document, Playback& playback, RecoveryCopy& recoveryCopy, QString root);
    ~TakeStore() override;

    /// Brings back the takes that were kept with the recovery copy, and for the level's file.
    void restore();

    /// A take that came with the program, which is nothing to lose until it is changed.
    void setDemo(Replay demo) { m_demo = std::move(demo); }

    /// Whether there are takes that will go with the recovery copy, since the level has no file.
    [[nodiscard]] bool hasUnsavedTakes() const { return m_folder.isEmpty() && !worthKeeping().empty(); }

    /// Writes now, and waits for it.
    Result<> flush();

    /// Writes nothing more until the takes change again.
    void stop();

signals:
    void notice(const QString& text);

private:
    struct Stored {
        Take take;
        QString file;
    };

    [[nodiscard]] std::vector<Take> worthKeeping() const;
    [[nodiscard]] QString folderOfLevel() const;
    void write();
    [[nodiscard]] Result<> update(const QString& folder, const std::vector<Take>& takes);
    void removeOldest(const QString& folder);

    const Document& m_document;
    Playback& m_playback;
    RecoveryCopy& m_recoveryCopy;
    QString m_root;
    QString m_folder; ///< empty while the level has no file
    Replay m_demo;
    Delay m_timer{2000, [this] { write(); }};
    QFuture<Result<>> m_writing;
    std::vector<Stored> m_stored; ///< it belongs to m_writing while that runs
};

} // namespace tilestep
