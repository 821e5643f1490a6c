#include "breakpoint_search.h"

namespace tilestep {

std::optional<Break> breakBetween(const Simulation& simulation, const FrameSnapshot& before, const FrameSnapshot& now,
                                  const std::vector<Breakpoint>& breakpoints)
{
    const auto found = std::ranges::find_if(
        breakpoints, [&](const Breakpoint& breakpoint) { return breakpoint.triggers(simulation, before, now); });
    return found == breakpoints.end() ? std::nullopt : std::optional(Break{now.state.frame, *found});
}

std::optional<Break> nextBreak(const Run& run, int entity, int from, const std::vector<Breakpoint>& breakpoints,
                               const KeepGoing& keepGoing)
{
    std::optional<Break> found;
    std::optional<FrameSnapshot> before;
    forEachSnapshot(run, from, entity, [&](const FrameSnapshot& now) {
        if (before)
            found = breakBetween(run.simulation(), *before, now, breakpoints);
        before = now;
        return !found && keepGoing(0);
    });
    return found;
}

} // namespace tilestep
