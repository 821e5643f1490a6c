#pragma once

#include "playback/job.h"

#include <tilestep/sim/run.h>

namespace tilestep {

/// The states of the frames just before the play head, so that a crowded level steps back without running on from a
/// checkpoint each time. They are worked out in the background.
class RecentStates {
public:
    /// The state of the frame before `frame`, or null.
    [[nodiscard]] const State* before(int frame) const;

    /// Sees to it that the frames before `frame` are at hand, or soon will be.
    void prepare(const Run& run, int frame);

    /// For when the frames from `first` on are no longer those of the run.
    void forgetFrom(int first);

private:
    void keepOnly(int first, int last);

    std::map<int, State> m_states;
    Job<std::map<int, State>> m_job;
    int m_preparedFor = 0;
};

} // namespace tilestep
