#pragma once

#include <tilestep/analysis/reach/way_search.h>

namespace tilestep {

struct SoftlocksFound {
    std::vector<Softlock> softlocks; ///< one for each cause
    bool isWhole = false;            ///< the search ran to its end
};

/// Explores a level, deaths and all, for about as many `frames`, and then puts to the test each place from which it saw
/// no way to the target. `way` leads there from `start`.
[[nodiscard]] SoftlocksFound findSoftlocks(const ReachProblem& problem, const State& start, const InputTrack& way,
                                           std::int64_t frames, Effort& effort);

} // namespace tilestep
