#pragma once

#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep {

/// A problem without the entities and items that cannot change where the hero gets to: markers, harmless movers, and
/// coins that nothing needs. The hero moves in it exactly as in the whole.
struct RelevantPart {
    Simulation simulation;
    State start;
    int hero = 0;
    Target target;

    // Of a project.
    std::shared_ptr<const Atlas> atlas;
    std::optional<Wishes> wishes;
    std::string label;
    std::vector<int> wholeIndices; ///< for each entity of the atlas, its index in that of the whole

    [[nodiscard]] static RelevantPart of(const ReachProblem& whole, const State& start);

    /// It refers to this.
    [[nodiscard]] ReachProblem problem() const { return {simulation, hero, target, atlas.get(), wishes, label}; }
};

} // namespace tilestep
