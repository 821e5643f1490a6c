#pragma once

#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep {

/// Tells how far a hero has got with a level's keys, doors and switches, and where it should head next. It only guides
/// a search.
class Stages {
public:
    /// `problem` must outlive it.
    explicit Stages(const ReachProblem& problem);

    /// Equal for states in which the same has been taken, opened and switched.
    [[nodiscard]] std::uint64_t stageOf(const State& state) const;

    /// How many cells each cell is from the target or from something that is still to be done, around walls and shut
    /// doors, counting from 1. In a large project it ends well beyond the hero.
    [[nodiscard]] Grid distancesIn(const State& played) const { return distancesIn(played, nullptr); }

    /// The same through only the cells that the hero could get to without another key, power-up or switch, so that one
    /// which is near but out of reach does not mislead. It costs a proof. Absent if there is none.
    [[nodiscard]] std::optional<Grid> closerDistancesIn(const State& played) const;

private:
    [[nodiscard]] Grid distancesIn(const State& played, const Grid* within) const;

    /// These take a state of the problem's chart.
    [[nodiscard]] bool isWorthTouching(int entity, const State& state) const;
    [[nodiscard]] std::vector<Cell> aimsIn(const State& state) const;
    [[nodiscard]] std::vector<Cell> waysInto(const std::set<int>& rooms) const;

    const ReachProblem& m_problem;
    std::vector<int> m_milestones; ///< the entities whose coming or going is progress, ascending
    std::vector<int> m_mostUseful; ///< of each item
};

/// Folds a number, rounded down, into a key.
inline void mixInto(std::uint64_t& key, double value)
{
    key = (key ^ static_cast<std::uint32_t>(floorToInt(value))) * 0x9e37'79b9'7f4a'7c15;
    key ^= key >> 29U;
}

} // namespace tilestep
