#pragma once

#include "rule_outlook.h"

#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep {

/// Where the entities other than the hero can ever be, whatever the hero does.
struct EntityRanges {
    /// An entity may have several.
    struct Range {
        int entity = 0;
        Box area;
        bool moves = false;
    };

    std::vector<Range> ranges; ///< of all but crates that only stand in the way, which can be anywhere
    double liftSpeed = 0;      ///< of the fastest solid platform
    double crateLength = 0;    ///< the longest stretch of positions in which crates can keep the hero from being

    /// Absent if something that is solid may be anywhere, and can come into the hero.
    [[nodiscard]] static std::optional<EntityRanges> of(const ReachProblem& problem, const State& state,
                                                        const RuleOutlook& outlook);
};

} // namespace tilestep
