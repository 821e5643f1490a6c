#pragma once

#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep {

/// Where searches have taken the hero, and how those places connect. Its nodes are the latest search's, numbered from
/// 0, which is the start.
class ReachGraph {
public:
    /// `problem` must outlive it.
    explicit ReachGraph(const ReachProblem& problem);

    void forgetNodes();
    void addNode(const State& state);
    void addEdge(int from, int to) { m_edges.emplace_back(to, from); }

    /// Marks a node from which the hero reaches the target or dies.
    void addExit(int node) { m_exits.push_back(node); }

    /// Notes the start, or a frame that the hero lived through.
    void visit(const State& state, const FrameReport& report);

    /// 1 for each cell that the hero was in.
    [[nodiscard]] const Grid& visited() const { return m_visited; }

    /// Harmless fixtures, such as pickups, that the hero never touched.
    [[nodiscard]] std::vector<int> missed() const;

    /// Places to stand from which it can neither go on, go back nor die.
    [[nodiscard]] std::vector<Cell> traps() const;

private:
    struct Place {
        Cell cell;
        bool stands = false;
    };

    const ReachProblem& m_problem;
    Grid m_visited;
    std::vector<bool> m_touched;              ///< by entity
    std::vector<Place> m_places;              ///< by node
    std::vector<std::pair<int, int>> m_edges; ///< a node, and one that leads to it
    std::vector<int> m_exits;
};

} // namespace tilestep
