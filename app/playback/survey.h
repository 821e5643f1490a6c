#pragma once

#include "playback/playback.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/level_check.h>
#include <tilestep/analysis/reach.h>

namespace tilestep {

/// What is known about a level as a whole: its problems, which are kept up to date, and the results of the last hunt
/// and reach, which an edit throws away. All of it is worked out in the background.
class Survey : public QObject {
    Q_OBJECT

public:
    Survey(const Document& document, Playback& playback, QObject* parent = nullptr);

    /// Absent while the level is being checked.
    [[nodiscard]] const std::optional<std::vector<Problem>>& problems() const { return m_problems; }

    void startHunt(std::int64_t frames, std::uint64_t seed);
    [[nodiscard]] const std::optional<HuntResult>& hunted() const { return m_hunted; }

    /// Makes a catch a take, and stops on its faulty frame with its entity followed.
    void showCatch(const Catch& caught);

    /// Searches for the followed entity if it is a player, and otherwise for the first player.
    void startReach(const Target& target);
    [[nodiscard]] const std::optional<ReachResult>& reached() const { return m_reached; }

    /// Makes the way that was found a take, and stops on `frame`.
    void showWay(int frame);

    [[nodiscard]] bool isHunting() const { return m_hunting.isRunning(); }
    [[nodiscard]] bool isReaching() const { return m_reaching.isRunning(); }
    [[nodiscard]] double progress() const { return m_progress->load(); }

    /// Stops a hunt or a reach, and keeps what it has found so far.
    void stop();

    /// Throws away the results of both.
    void clear();

    /// Asks the views to show a part of the map.
    void pointAt(const Box& area);
    [[nodiscard]] const std::optional<Box>& pointedAt() const { return m_pointedAt; }

signals:
    void changed();
    void pointed(const tilestep::Box& area);

private:
    void check();

    template <typename T>
    void search(Job<Result<T>>& job, std::optional<T>& result,
                std::function<T(const Simulation&, const KeepGoing&)> work);

    const Document& m_document;
    Playback& m_playback;
    QTimer m_settle;
    std::optional<std::vector<Problem>> m_problems;
    std::optional<HuntResult> m_hunted;
    std::optional<ReachResult> m_reached;
    std::optional<Box> m_pointedAt;
    std::shared_ptr<std::atomic<double>> m_progress = std::make_shared<std::atomic<double>>(0);
    Job<std::vector<Problem>> m_checking;
    Job<Result<HuntResult>> m_hunting;
    Job<Result<ReachResult>> m_reaching;
};

} // namespace tilestep
