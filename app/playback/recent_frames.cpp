#include "recent_frames.h"

namespace tilestep {
namespace {

/// Which frames are worth keeping while the play head is at one of them.
struct Keeping {
    int head = 0;
    int nearest = 0; ///< how many are kept one after another

    Keeping(const State& state, int frame) : head(frame)
    {
        constexpr std::size_t kBytes = std::size_t{64} << 20U;
        const std::size_t fitting = kBytes / sizeof(EntityState) / (state.entities.size() + 1);
        nearest = static_cast<int>(std::clamp<std::size_t>(fitting, 2, 64));
    }

    /// Beyond the nearest, the gaps double with the distance. A very large state has no room for those.
    [[nodiscard]] bool wants(int frame) const
    {
        constexpr int kLeastGap = 8;
        const int gap = frame & -frame;
        const int beyond = head - nearest - frame;
        return frame < head && (beyond <= 0 || (nearest >= 2 * kLeastGap && gap >= kLeastGap && beyond < 2 * gap));
    }
};

} // namespace

const FrameSnapshot* RecentFrames::at(int frame) const
{
    const auto found = m_snapshots.find(frame);
    return found == m_snapshots.end() ? nullptr : &found->second;
}

const State* RecentFrames::before(int frame) const
{
    const auto next = m_snapshots.lower_bound(frame);
    return next == m_snapshots.begin() ? nullptr : &std::prev(next)->second.state;
}

void RecentFrames::prepare(const Recording& recording, int head)
{
    const Keeping keeping(recording.run().last(), head);
    std::erase_if(m_snapshots, [&](const auto& entry) { return !keeping.wants(entry.first); });
    FrameSpan missing{std::max(head - keeping.nearest, 1), head - 1};
    while (m_snapshots.contains(missing.last))
        --missing.last;
    const bool isUnderWay = m_job.isRunning() && missing.last >= m_underWay.first && missing.last <= m_underWay.last;
    if (isUnderWay || missing.last - missing.first < (missing.first == 1 ? 0 : keeping.nearest / 8))
        return;

    m_underWay = missing;
    const State* known = before(missing.first);
    const int checkpoint = recording.run().checkpointFor(missing.first - 1);
    const auto work =
        [simulation = recording.simulation(), inputs = recording.run().inputs(), keeping, missing,
         start = FrameSnapshot::at(recording.simulation(),
                                   known && known->frame > checkpoint ? *known : recording.run().stateAt(checkpoint),
                                   recording.entity())](const KeepGoing& keepGoing) {
            Snapshots made;
            for (FrameSnapshot snapshot = start; snapshot.state.frame < missing.last && keepGoing(0);) {
                snapshot.advance(simulation, inputs.at(snapshot.state.frame));
                if (keeping.wants(snapshot.state.frame))
                    made.emplace(snapshot.state.frame, snapshot);
            }
            return made;
        };
    m_job.start(work, [this](Snapshots made) { m_snapshots.merge(std::move(made)); });
}

void RecentFrames::forgetFrom(int first)
{
    m_job.cancel();
    m_snapshots.erase(m_snapshots.lower_bound(first), m_snapshots.end());
}

} // namespace tilestep
