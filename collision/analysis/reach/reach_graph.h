#pragma once

#include <tilestep/analysis/reach/reach_problem.h>
#include <tilestep/sim/broad_phase.h>

namespace tilestep {

/// Where searches have taken the hero, and how those places connect. Its nodes are the latest search's, numbered from
/// 0, which is the start.
class ReachGraph {
public:
    struct Place {
        Cell cell;
        bool stands = false;
        std::uint64_t world = 0; ///< see SearchSpace::worldKeyOf()
    };

    /// `problem` must outlive it. `pickups` are the boxes of the things that hasMissed() is about.
    explicit ReachGraph(const ReachProblem& problem, const std::vector<Box>& pickups = {});

    void forgetNodes();
    void addNode(const Place& place) { m_places.push_back(place); }
    void addEdge(int from, int to) { m_edges.emplace_back(from, to); }

    /// Marks a node from which the hero reaches the target, or dies where that is a dead end.
    void addExit(int node) { m_exits.push_back(node); }

    /// Notes the start, or a frame that the hero lived through.
    void visit(const State& state);

    [[nodiscard]] const std::vector<Place>& places() const { return m_places; }
    [[nodiscard]] const std::vector<int>& exits() const { return m_exits; }

    /// For each node, those that it leads to, or with `backward` those that lead to it.
    using Neighbours = std::vector<std::vector<int>>;
    [[nodiscard]] Neighbours neighbours(bool backward) const;

    /// Marks `nodes` and all that can be got to from them, and returns those that were not marked before.
    static std::vector<int> spread(std::vector<int> nodes, const Neighbours& neighbours, std::vector<bool>& marks);

    /// 1 for each cell that the hero was in.
    [[nodiscard]] const Grid& visited() const { return m_visited; }

    /// Whether the hero never touched one of the pickups.
    [[nodiscard]] bool hasMissed(std::size_t pickup) const { return !m_touched[pickup]; }

    /// Places to stand from which it can neither go on, go back nor die.
    [[nodiscard]] std::vector<Cell> traps() const;

private:
    const ReachProblem& m_problem;
    Grid m_visited;
    BroadPhase m_pickups;
    std::vector<bool> m_touched;
    std::vector<int> m_near;
    std::vector<Place> m_places; ///< by node
    std::vector<std::pair<int, int>> m_edges;
    std::vector<int> m_exits;
};

} // namespace tilestep
