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

} // namespace tilestep
