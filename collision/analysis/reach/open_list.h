#pragma once

#include <tilestep/analysis/reach/stages.h>

#include <deque>
#include <queue>
#include <unordered_map>

namespace tilestep {

/// The nodes that a search has yet to go on from, most promising first. Each of the level's Stages has a list of its
/// own, and those that are furthest on get most of the turns.
class OpenList {
public:
    /// Where a node was filed.
    struct Filing {
        int stage = 0;
        int distance = 0; ///< in cells, from something worth getting to
        Cell cell;
        bool isFirstThere = false; ///< in its stage and cell
    };

    /// Both must outlive it.
    OpenList(const ReachProblem& problem, const Stages& stages) : m_problem(problem), m_guide(stages) {}

    [[nodiscard]] bool empty() const { return m_size == 0; }

    /// `earlierStage` is that of the node's parent, or -1.
    Filing add(int node, const State& state, int earlierStage);
    [[nodiscard]] int take();

    [[nodiscard]] int depthOf(int stage) const { return m_stages[stage].depth; }

private:
    struct Filed {
        int cost = 0;
        int node = 0;
        Cell cell;

        friend bool operator>(const Filed& a, const Filed& b)
        {
            return std::pair(a.cost, a.node) > std::pair(b.cost, b.node);
        }
    };

    struct StageList {
        int depth = 0; ///< stages from the start
        std::int64_t taken = 0;
        Grid distances;
        Grid tries; ///< nodes in each cell
        std::priority_queue<Filed, std::vector<Filed>, std::greater<>> nodes;
        std::optional<State> first; ///< in a project, until the distances have been measured again from there
    };

    [[nodiscard]] int stageFor(const State& state, int earlierStage);
    [[nodiscard]] int distanceAt(const StageList& list, Cell cell) const;
    void measureAgain(StageList& list);
    void chooseStage();

    const ReachProblem& m_problem;
    const Stages& m_guide;
    std::deque<StageList> m_stages;
    std::unordered_map<std::uint64_t, int> m_stageOfKey; ///< looked up, never walked
    std::int64_t m_size = 0;
    std::int64_t m_cellsMeasured = 0;
    int m_current = 0;
    int m_takesLeft = 0; ///< in this turn
    int m_turns = 0;
};

} // namespace tilestep
