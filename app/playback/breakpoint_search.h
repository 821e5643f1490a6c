#pragma once

#include "playback/recording.h"

namespace tilestep {

/// A breakpoint, and the frame in which it triggered.
struct Break {
    int frame = 0;
    Breakpoint breakpoint;
};

/// The first of `breakpoints` that triggers between two consecutive snapshots.
[[nodiscard]] std::optional<Break> breakBetween(const Simulation& simulation, const FrameSnapshot& before,
                                                const FrameSnapshot& now, const std::vector<Breakpoint>& breakpoints);

/// The first break after frame `from` of `run`. Absent if there is none, or if it is stopped.
[[nodiscard]] std::optional<Break> nextBreak(const Run& run, int entity, int from,
                                             const std::vector<Breakpoint>& breakpoints, const KeepGoing& keepGoing);

} // namespace tilestep
