#pragma once

#include "playback/playback.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/level_check.h>
#include <tilestep/analysis/reach.h>

#include <QTimer>

namespace tilestep {

/// What is known about a level as a whole: its problems, which are kept up to date, and the results of the last hunt
/// and reach, which an edit or another engine makes void. All of it is worked out in the background.
/// In a project the problems are those of the room in hand, and the searches span all rooms.
class LevelAnalysis : public QObject {
    Q_OBJECT

public:
    enum class Task : std::uint8_t { Check, Hunt, Reach };

    LevelAnalysis(Document& document, Playback& playback);

    /// An edit does this by itself, once the editing pauses.
    void startCheck();

    /// Absent while the level is being checked, and if that was stopped.
    [[nodiscard]] const std::optional<std::vector<Problem>>& problems() const { return m_problems; }

    void startHunt(std::int64_t frames, std::uint64_t seed);
    [[nodiscard]] const std::optional<HuntResult>& hunted() const { return m_hunted; }

    /// While a hunt runs, the first example of each cause, not yet shrunk.
    [[nodiscard]] const std::vector<HuntFinding>& foundSoFar() const { return m_foundSoFar; }

    /// What the latest hunt or reach played, to whose entities their results refer. A game has its own.
    [[nodiscard]] const Simulation& searched() const { return *m_searched; }

    /// The one of its rooms that is in hand.
    [[nodiscard]] Simulation searchedInHand() const { return m_searched->inRoom(m_document.room()); }

    /// What the latest hunt and reach say of one room, or of the level if it stands alone. Null if they say nothing.
    [[nodiscard]] const Grid* heatIn(int room) const;
    [[nodiscard]] ReachResult::RoomMap reachedIn(int room) const;

    /// Makes a finding a take, and stops on its faulty frame with its entity followed.
    void showFinding(const HuntFinding& hunted);
    /// The same for one that `replay` led to in `played`.
    void showFinding(const HuntFinding& hunted, const Replay& replay, const Simulation& played);

    /// Searches for the followed entity if it is a player, and otherwise for the first player.
    /// An entity is one of Takes::playable()'s.
    void startReach(const Target& target, bool findsSoftlocks = false);

    /// Searches for a project's player. The goal is as for findDestination(), in the room in hand.
    void startReachTo(const std::string& goal, bool findsSoftlocks = false);
    [[nodiscard]] const std::optional<ReachResult>& reached() const { return m_reached; }

    /// Whether the latest reach was asked for softlocks.
    [[nodiscard]] bool soughtSoftlocks() const { return m_soughtSoftlocks; }

    /// Where the hero is in one of reached()'s softlocks.
    [[nodiscard]] Box boxOf(const Softlock& softlock) const { return m_heroBox.at(softlock.at); }

    /// Makes the way into a softlock a take, and stops on its last frame.
    void showSoftlock(const Softlock& softlock);

    /// Makes the way that was found a take, and stops on `frame`.
    void showWay(int frame);

    [[nodiscard]] bool isRunning(Task task) const;

    /// From 0 to 1.
    [[nodiscard]] double progress(Task task) const;

    /// A hunt or a reach keeps what it has found so far.
    void stop(Task task);

    /// Throws away the result of a hunt or a reach.
    void clear(Task task);

    /// Asks the views to show a part of the map, after taking in hand the `room` that a search has named.
    void pointAt(const Box& area, std::optional<int> room = {});
    [[nodiscard]] const std::optional<Box>& pointedAt() const { return m_pointedAt; }

signals:
    void changed();
    void pointed(const tilestep::Box& area);
    void findingShown();

private:
    using Checked = std::pair<LevelCheck, std::optional<std::vector<Problem>>>;

    void checkSoon();
    void clearSearches();

    template <typename T>
    void search(Job<Result<T>>& job, std::optional<T>& result, bool lean,
                std::function<T(const Simulation&, const KeepGoing&)> work);

    Document& m_document;
    Playback& m_playback;
    Delay m_settle{200, [this] { startCheck(); }};
    LevelCheck m_check;
    std::optional<Simulation> m_searched;
    std::optional<std::vector<Problem>> m_problems;
    std::optional<HuntResult> m_hunted;
    std::vector<HuntFinding> m_foundSoFar;
    QTimer m_huntWatch;
    std::optional<ReachResult> m_reached;
    bool m_soughtSoftlocks = false;
    Box m_heroBox;
    std::optional<Box> m_pointedAt;
    Job<Checked> m_checking;
    Job<Result<HuntResult>> m_hunting;
    Job<Result<ReachResult>> m_reaching;
};

} // namespace tilestep
