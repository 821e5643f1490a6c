#pragma once

#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep {

/// Why no input at all, analog or not, takes a hero to its target, however often it dies.
struct Proof {
    std::string reason;
    std::optional<Box> obstacle;
    Grid within; ///< 1 for each cell that the hero may be in
};

/// Absent if that cannot be shown. It takes a lone hero with a built-in controller that moves freely, under `smooth`.
[[nodiscard]] std::optional<Proof> proveNoWay(const ReachProblem& problem, const State& start);

/// All that a hero could ever get to, and perhaps more.
struct BoundsOfPlay {
    Grid within;
    std::set<int> firings; ///< the entities of which a rule may fire
};

/// Absent for the problems that proveNoWay() does not take. The rules of the `idle` entities never fire.
[[nodiscard]] std::optional<BoundsOfPlay> boundsOfPlay(const ReachProblem& problem, const State& start,
                                                       const std::set<int>& idle = {});

} // namespace tilestep
