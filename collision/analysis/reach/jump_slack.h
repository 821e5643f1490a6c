#pragma once

#include <tilestep/analysis/keep_going.h>
#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep {

/// The slack of each jump on a way: the most frames, up to 30 each way, by which the take-off can be moved while the
/// hero, steered in the air as need be, still gets alive to where the way lands, or to the target. `keepGoing` may end
/// the list early.
[[nodiscard]] std::vector<JumpSlack> jumpSlacks(const ReachProblem& problem, const State& start, const InputTrack& way,
                                                const KeepGoing& keepGoing = always);

} // namespace tilestep
