#pragma once

#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep {

/// Reach, for a game, in which going back to a state means playing all the way there again. Trying each key from each
/// state would take for ever, so it plays long random runs from the most promising places that it has been to.
///
/// It finds ways and proves nothing. It does not work out the slack of jumps.
[[nodiscard]] ReachResult reachByRollouts(const ReachProblem& problem, const State& start, const ReachOptions& options);

} // namespace tilestep
