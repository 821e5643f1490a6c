#pragma once

#include <tilestep/analysis/reach/path_search.h>

namespace tilestep {

/// The frames that searches have simulated, and whether they may go on.
struct Effort {
    std::int64_t frames = 0;
    std::function<bool(std::int64_t frames)> keepGoing;

    [[nodiscard]] bool isWithin(std::int64_t budget) const { return frames < budget && keepGoing(frames); }
};

/// What became of a search for a way.
struct WayFound {
    std::optional<InputTrack> way;
    bool isProvedAbsent = false; ///< every state was tried
    bool ranOutOfStates = false; ///< with similar ones merged, and the plain jumps from every frame tried
};

/// Searches only until it runs out of states with similar ones merged, which proves nothing.
[[nodiscard]] WayFound searchCoarsely(const ReachProblem& problem, const State& start, PathSearch::Death death,
                                      std::int64_t frames, Effort& effort);

/// Searches ever more finely, for as many `frames`.
[[nodiscard]] WayFound searchForWay(const ReachProblem& problem, const State& start, PathSearch::Death death,
                                    std::int64_t frames, Effort& effort, ReachGraph* graph = nullptr);

} // namespace tilestep
