#pragma once

#include <tilestep/analysis/reach/reach_graph.h>
#include <tilestep/analysis/reach/search_space.h>

#include <deque>
#include <queue>
#include <unordered_map>

namespace tilestep {

/// How many cells each cell is from the target, around walls, counting from 1. It only guides a search.
[[nodiscard]] Grid distancesToTarget(const ReachProblem& problem, const State& start);

/// A best-first search over held keys, for a way to a problem's target.
class PathSearch {
public:
    /// A `graph` is told of all that the search finds. All but `start` must outlive it.
    PathSearch(const ReachProblem& problem, const SearchSpace& space, const State& start, ReachGraph* graph = nullptr);

    [[nodiscard]] bool isExhausted() const { return m_open.empty(); }
    [[nodiscard]] bool hasFoundWay() const { return m_goal.has_value(); }

    /// Searches from `state` too, and returns its node. After this, way() may not be from the first start.
    int addStart(const State& state);

    /// Searches on from the states in which the hero came back to life, if the space is exact. Returns whether there
    /// were any. After this, way() may not be from the first start.
    bool addRespawns();

    /// Whether it has shown that no keys lead to the target.
    [[nodiscard]] bool provesNoWay() const
    {
        return isExhausted() && !m_goal && m_respawns.empty() && m_space.isExact() && m_space.hasEveryKey()
               && !m_frameWasRead;
    }

    /// Tries each input from the most promising state that is left. Returns the frames that took.
    int expand();

    /// The first way that was found.
    [[nodiscard]] InputTrack way() const;

private:
    /// The last step of the way to a state.
    struct Link {
        int parent = -1;
        std::uint32_t keys = 0;
        int frames = 0;
    };

    struct Node {
        Link link;
        State state; ///< dropped once the node has been expanded, unless the space is exact
    };

    /// Returns the node that stands for `state`.
    int discover(const State& state, const Link& link);
    int hold(const Input& input, int node, const State& from);

    const ReachProblem& m_problem;
    const SearchSpace& m_space;
    ReachGraph* m_graph;
    Grid m_distances;
    Grid m_tries; ///< nodes in each cell

    std::deque<Node> m_nodes;
    std::unordered_map<std::uint64_t, int> m_known; ///< looked up, never walked
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> m_open;
    std::optional<Link> m_goal;
    std::vector<State> m_respawns;
    bool m_frameWasRead = false;
    State m_state;
    FrameReport m_report;
};

} // namespace tilestep
