#pragma once

#include "document/document.h"
#include "playback/job.h"
#include "playback/recording.h"

#include <atomic>

namespace tilestep {

/// One go at playing the level. It keeps only a start and inputs: its frames are whatever the level makes of them.
struct Take {
    QString name;
    Replay replay;
};

/// A take's start, less the entities and controller state that the level has since lost.
[[nodiscard]] PartialStates startWithin(const Simulation& simulation, PartialStates start);

/// The path that the followed entity took before the last change.
struct Ghost {
    std::vector<Vec2> path;
    std::optional<int> firstDifference;
};

/// A level's takes, and the recording of the current one. Frames are never patched: after any change the same inputs
/// run again, at once for a short take and in the background for a long one.
class Takes : public QObject {
    Q_OBJECT

public:
    explicit Takes(const Document& document, QObject* parent = nullptr);

    [[nodiscard]] const std::vector<Take>& all() const { return m_takes; }
    [[nodiscard]] int currentIndex() const { return m_current; }
    [[nodiscard]] const Replay& replay() const { return m_takes[m_current].replay; }

    /// While isRerunning(), this is still the recording from before the change, with the level that it ran in.
    [[nodiscard]] const Recording& recording() const { return m_recording; }
    [[nodiscard]] const std::optional<Ghost>& ghost() const { return m_ghost; }
    void clearGhost();

    /// Makes `replay` the current take. It replaces the current one if that has no frames or if `replacing`.
    void add(Replay replay, const QString& name = {}, bool replacing = false);
    void select(int index);

    /// Adds a frame after `frame`. If the take goes on from there, it is kept and a new one branches off.
    void record(int frame, const Input& input);

    /// Makes sure that the recording reaches `frame`, which a cancelled re-run may not have.
    void reach(int frame);

    /// Each of these runs the take again. With `continuing`, the ghost from the change before stays.
    void levelEdited(bool continuing);
    void setInputs(InputTrack inputs, bool continuing);

    /// Chooses the entity that is sampled and traced.
    void follow(const std::string& name);
    void toggleBookmark(int frame);

    [[nodiscard]] bool isRerunning() const { return m_rerun.isRunning(); }
    [[nodiscard]] double rerunProgress() const;

    /// Keeps the frames that have been run again so far. The inputs are all kept.
    void cancelRerun() { m_rerun.cutShort(); }

signals:
    /// The recording was replaced, or a re-run began.
    void rerun();

    /// The list of takes, the current take or its bookmarks changed.
    void listChanged();

private:
    [[nodiscard]] Recording emptyRecording() const;
    void runAgain();
    void adopt(Recording recording);
    void leaveGhost(bool continuing);
    void insert(Replay replay, const QString& name);

    const Document& m_document;
    std::vector<Take> m_takes;
    int m_current = 0;
    std::string m_followed; ///< empty for the level's main entity
    Recording m_recording;
    std::optional<Ghost> m_ghost;
    std::shared_ptr<std::atomic<int>> m_framesRerun;
    Job<Recording> m_rerun;
};

} // namespace tilestep
