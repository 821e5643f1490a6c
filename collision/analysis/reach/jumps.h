#pragma once

#include <tilestep/analysis/keep_going.h>
#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep {

// The jumps on a way that a search has found.

/// `way`, less each press of jump without which the same other keys still get there, at most half a second later.
/// It must meet the problem's target, and so does the result, in its last frame. `keepGoing` may end the work early.
[[nodiscard]] InputTrack withoutNeedlessHops(const ReachProblem& problem, const State& start, InputTrack way,
                                             const KeepGoing& keepGoing);

/// The slack of each jump on a way: the most frames, up to 30 each way, by which the take-off can be moved while the
/// hero, steered in the air as need be, still gets alive to where the way lands, or to the target. `keepGoing` may end
/// the list early, and in a project it ends after 100 jumps.
[[nodiscard]] std::vector<JumpSlack> jumpSlacks(const ReachProblem& problem, const State& start, const InputTrack& way,
                                                const KeepGoing& keepGoing = always);

} // namespace tilestep
