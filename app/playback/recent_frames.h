#pragma once

#include "playback/job.h"
#include "playback/recording.h"

namespace tilestep {

/// The frames just before the play head, so that a crowded level steps back with no simulating to wait for. They are
/// worked out in the background.
class RecentFrames {
public:
    /// Null if it is not at hand. It has no findings.
    [[nodiscard]] const FrameSnapshot* at(int frame) const;

    /// The latest state before `frame` that is at hand, or null.
    [[nodiscard]] const State* before(int frame) const;

    /// Sees to it that the frames before `head` are at hand, or soon will be.
    void prepare(const Recording& recording, int head);

    /// For when the frames from `first` on are no longer those of the recording.
    void forgetFrom(int first);

private:
    using Snapshots = std::map<int, FrameSnapshot>;

    Snapshots m_snapshots; ///< each of the nearest, and ever fewer further back, from which to work out the next
    Job<Snapshots> m_job;
    FrameSpan m_underWay;
};

} // namespace tilestep
