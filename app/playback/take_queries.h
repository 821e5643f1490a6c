#pragma once

#include "playback/playback.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/analysis/explanation.h>

namespace tilestep {

/// The questions that the user is asking of the current take, with answers that are kept up to date in the background.
class TakeQueries : public QObject {
    Q_OBJECT

public:
    explicit TakeQueries(Playback& playback);

    /// The resolvers to run the take under. An engine in use joins them. With fewer than two there is no comparison.
    [[nodiscard]] const std::vector<std::string>& resolvers() const { return m_resolvers; }
    void compare(std::vector<std::string> resolvers);
    [[nodiscard]] const std::optional<Comparison>& comparison() const { return m_comparison; }

    /// The cell whose touches are listed.
    [[nodiscard]] std::optional<Cell> cell() const { return m_cell; }
    [[nodiscard]] int roomOfCell() const { return m_room; }
    void askAbout(std::optional<Cell> cell, int room = 0);

    /// Absent until the search is done.
    [[nodiscard]] const std::optional<std::vector<FrameSpan>>& touches() const { return m_touches; }

    /// The line of the explanation whose geometry is lit up. It lasts until the play head moves on.
    [[nodiscard]] const std::optional<Reason>& litReason() const { return m_litReason; }

    /// Pauses on the frame that `reason` is about, which play may have left behind, and at its stage.
    void lightUp(Reason reason, int frame);

signals:
    void changed();
    void cellChosen();

private:
    void refresh();
    [[nodiscard]] std::function<Result<Comparison>(KeepGoing)> comparing(std::vector<std::string> resolvers) const;
    void lightUpIfThere();

    Playback& m_playback;
    Delay m_settle{0, [this] { refresh(); }};
    std::vector<std::string> m_resolvers;
    std::optional<Comparison> m_comparison;
    Job<Result<Comparison>> m_comparing;
    std::optional<Cell> m_cell;
    int m_room = 0;
    std::optional<std::vector<FrameSpan>> m_touches;
    Job<std::vector<FrameSpan>> m_searching;
    std::optional<Reason> m_litReason;
    std::optional<std::pair<Reason, int>> m_awaited; ///< to be lit up once the play head is on its frame
    int m_lengthAnswered = 0;                        ///< the take's last frame when the answers were last asked for
};

} // namespace tilestep
