#pragma once

#include "document/document.h"
#include "playback/engine_simulation.h"
#include "playback/runner.h"
#include "playback/take_start.h"

#include <tilestep/analysis/game_recording.h>

namespace tilestep {

/// One go at playing the level. It keeps only a start and inputs: its frames are whatever the level makes of them.
struct Take {
    QString name;
    Replay replay;
    std::shared_ptr<const GameRecording> game;          ///< if set, the frames are the ones that a game wrote down
    qint64 began = QDateTime::currentMSecsSinceEpoch(); ///< ascending along a level's takes

    friend bool operator==(const Take&, const Take&) = default;
};

/// The path that the followed entity took before the last change.
struct Ghost {
    std::vector<Vec2> path;
    std::optional<int> firstDifference;
};

/// A level's takes, and the recording of the current one. Frames are never patched: after any change the same inputs
/// run again.
class Takes : public QObject {
    Q_OBJECT

public:
    explicit Takes(const Document& document, QObject* parent = nullptr);
    ~Takes() override;

    [[nodiscard]] const std::vector<Take>& all() const { return m_takes; }
    [[nodiscard]] int currentIndex() const { return m_current; }
    [[nodiscard]] const Replay& replay() const { return m_takes[m_current].replay; }

    /// While isRerunning(), this is still the recording from before the change, with the level that it ran in.
    [[nodiscard]] const Recording& recording() const { return m_runner.recording(); }
    [[nodiscard]] const std::optional<Ghost>& ghost() const { return m_ghost; }
    void clearGhost();

    /// Makes `replay` the current take. It replaces the current one if that has no frames or if `replacing`.
    void add(Replay replay, const QString& name = {}, bool replacing = false);
    void select(int index);

    /// Replaces all takes with `takes`, which is not empty, and makes the last one current.
    void restore(std::vector<Take> takes);

    /// The only take gives way to an empty one.
    void removeCurrent();

    /// Makes a game's recording the current take. It can be watched and questioned, but not added to.
    void addGame(std::shared_ptr<const GameRecording> game, const QString& name);
    [[nodiscard]] const std::shared_ptr<const GameRecording>& game() const { return m_takes[m_current].game; }

    /// Runs the takes on an engine that has loaded a map, or with null on the built-in code, and stops the engine
    /// before. If it fails, recording() throws nothing: the built-in code takes over and engineFailed() follows.
    void useEngine(std::shared_ptr<Engine> engine);
    [[nodiscard]] const EngineUse& engineUse() const { return m_engineUse; }

    /// The level as it now is, for work that plays it with inputs of its own. Its step() may throw EngineFailure.
    [[nodiscard]] Simulation playable() const { return simulationWith({m_engineUse.engine}); }
    [[nodiscard]] const Level& level() const { return m_document.level(); }

    /// Adds a frame after the runner's wanted one, if it canRecord(). If the take goes on from there, it is kept and a
    /// new one branches off.
    void record(const Input& input);

    /// Each of these runs the take again. With `continuing`, the ghost from the change before stays.
    void levelEdited(bool continuing);
    void setInputs(InputTrack inputs, bool continuing);

    /// Chooses the entity that is sampled and traced.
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

    void engineChanged();
    void engineFailed(const QString& message);

private:
    [[nodiscard]] Simulation simulationWith(const EngineUse& use) const;
    [[nodiscard]] Recording emptyRecording() const;
    void runAgain();
    void compareWithGhost();
    void leaveGhost(bool continuing);
    void insert(Replay replay, const QString& name);
    void dropIfEmpty(bool replacing);

    const Document& m_document;
    std::vector<Take> m_takes;
    int m_current = 0;
    std::string m_followed; ///< empty for the level's main entity
    EngineUse m_engineUse;
    std::optional<Ghost> m_ghost;
    Runner m_runner;
};

} // namespace tilestep
