#include "hops.h"

namespace tilestep {

InputTrack withoutNeedlessHops(const ReachProblem& problem, const State& start, InputTrack way,
                               const KeepGoing& keepGoing)
{
    const int grace = ceilToInt(problem.simulation.fps() / 2);
    const auto jumpsIn = [&way](int frame) { return frame >= 0 && way.at(frame).has(Action::Jump); };

    // One hop may be needed only because of a later one.
    for (bool removed = true; std::exchange(removed, false);) {
        for (State state = start; state.frame < way.size(); problem.simulation.step(state, way.at(state.frame))) {
            if (!jumpsIn(state.frame) || jumpsIn(state.frame - 1))
                continue;
            if (!keepGoing(0))
                return way;
            int release = state.frame;
            while (jumpsIn(release))
                ++release;
            InputTrack walked = way.withAction(Action::Jump, false, state.frame, release);
            walked.append(walked.at(walked.size() - 1), grace);
            if (const auto arrival = problem.arrival(state, walked)) {
                way = walked.slice(0, *arrival);
                removed = true;
            }
        }
    }
    return way;
}

} // namespace tilestep
