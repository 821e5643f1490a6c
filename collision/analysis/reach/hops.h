#pragma once

#include <tilestep/analysis/keep_going.h>
#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep {

/// `way`, less each press of jump without which the same other keys still get there, at most half a second later.
/// It must meet the problem's target, and so does the result, in its last frame. `keepGoing` may end the work early.
[[nodiscard]] InputTrack withoutNeedlessHops(const ReachProblem& problem, const State& start, InputTrack way,
                                             const KeepGoing& keepGoing);

} // namespace tilestep
