#pragma once

#include "document/document.h"
#include "playback/runner.h"
#include "playback/take_start.h"

#include <tilestep/sim/frame_source.h>
#include <tilestep/sim/replay.h>

namespace tilestep {

/// One go at playing the level. It keeps only a start and inputs: its frames are whatever the level makes of them.
struct Take {
    QString name;
    Replay replay;
    std::shared_ptr<FrameSource> source;                ///< if it has one of its own, as a recording does
    qint64 began = QDateTime::currentMSecsSinceEpoch(); ///< ascending along a level's takes

    friend bool operator==(const Take&, const Take&) = default;
};

/// The path that the followed entity took before the last change.
struct Ghost {
    std::vector<Vec2> path; ///< as Recording::path()
    std::optional<int> firstDifference;
};

/// A level's takes, and the recording of the current one. Frames are never patched: after any change the same inputs
/// run again.
class Takes : public QObject {
    Q_OBJECT

public:
    explicit Takes(const Document& document);
    ~Takes() override;

    [[nodiscard]] const std::vector<Take>& all() const { return m_takes; }
    [[nodiscard]] int currentIndex() const { return m_current; }
    [[nodiscard]] const Replay& replay() const { return m_takes[m_current].replay; }

    /// While isRerunning(), this is still the recording from before the change, with the level that it ran in.
    [[nodiscard]] const Recording& recording() const { return m_runner.recording(); }
    [[nodiscard]] const std::optional<Ghost>& ghost() const { return m_ghost; }
    void clearGhost();

    /// Makes `replay` the current take. It replaces the current one if that has no frames or if `replacing`.
    void add(Replay replay, const QString& name = {}, bool replacing = false, std::shared_ptr<FrameSource> source = {});
    void select(int index);

    /// Replaces all takes with `takes`, which is not empty, and makes the last one current.
    void restore(std::vector<Take> takes);

    /// The only take gives way to an empty one.
    void removeCurrent();

    /// Of the current take.
    [[nodiscard]] const std::shared_ptr<FrameSource>& source() const
    {
        return m_takes[m_current].source ? m_takes[m_current].source : m_liveSource;
    }

    /// Of the takes that have none of their own.
    [[nodiscard]] const std::shared_ptr<FrameSource>& liveSource() const { return m_liveSource; }

    /// Whether the live source is the user's whole game, whose entities are not the level's.
    [[nodiscard]] bool playsGame() const { return m_liveSource->isGame(); }

    /// Whether the current take is played through a whole project. Any other source plays the room in hand alone.
    [[nodiscard]] bool playsProject() const { return m_document.project() && source() == m_builtIn; }

    /// Stops the live source, and runs the takes on `source`, or with null on the built-in code. If `source` fails,
    /// nothing is thrown: the built-in code takes over and sourceFailed() follows.
    void useSource(std::shared_ptr<FrameSource> source);

    /// The level as it now is, for work that plays it with inputs of its own. Its step() may throw.
    /// `lean` is as for a FrameSource.
    [[nodiscard]] Simulation playable(bool lean = false) const;
    [[nodiscard]] const Level& level() const { return m_document.level(); }
    [[nodiscard]] const Document& document() const { return m_document; }

    /// Adds a frame after the runner's wanted one, if it canRecord(). If the take goes on from there, it is kept and a
    /// new one branches off.
    void record(const Input& input);

    /// Each of these runs the take again. With `continuing`, the ghost from the change before stays.
    void levelEdited(bool continuing);
    void setInputs(InputTrack inputs, bool continuing);

    /// Gives the take that plays `recorded` more inputs than it had.
    void lengthen(const FrameSource& recorded, const InputTrack& inputs, bool runsAgain);

    /// Chooses the entity that is sampled and traced. In a project it is one of the room in hand, or "room/entity".
    void follow(const std::string& name);
    void toggleBookmark(int frame);

    [[nodiscard]] Runner& runner() { return m_runner; }
    [[nodiscard]] const Runner& runner() const { return m_runner; }
    [[nodiscard]] bool isRerunning() const { return m_runner.isRerunning(); }
    [[nodiscard]] double rerunProgress() const { return m_runner.rerunProgress(); }

    /// The inputs are all kept.
    void cancelRerun() { m_runner.cancelRerun(); }

signals:
    /// The recording was replaced, or a re-run began.
    void rerun();

    /// The list of takes, the current take or its bookmarks changed.
    void listChanged();

    /// A take was added, changed or removed.
    void edited();

    /// The current take has more frames, and its earlier ones are as they were.
    void lengthened();

    void sourceChanged();
    void sourceFailed(const QString& message);

private:
    /// The work of making a recording with no frames yet, which owns all that it reads.
    [[nodiscard]] std::function<Recording()> emptyRecording() const;
    void runAgain(bool afterEdit = false);
    void compareWithGhost();
    void insert(Replay replay, const QString& name);

    const Document& m_document;
    std::vector<Take> m_takes;
    int m_current = 0;
    std::string m_followed; ///< empty for the level's main entity
    std::shared_ptr<FrameSource> m_builtIn = std::make_shared<FrameSource>(m_document.rules());
    std::shared_ptr<FrameSource> m_liveSource = m_builtIn;
    std::optional<Ghost> m_ghost;
    Runner m_runner;
};

} // namespace tilestep
