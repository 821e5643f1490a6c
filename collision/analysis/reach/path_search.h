#pragma once

#include <tilestep/analysis/reach/open_list.h>
#include <tilestep/analysis/reach/reach_graph.h>
#include <tilestep/analysis/reach/search_space.h>

#include <unordered_set>

namespace tilestep {

/// A best-first search over held keys, for a way to a problem's target.
class PathSearch {
public:
    /// What a death is to it.
    enum class Death : std::uint8_t { DeadEnd, WayOn };

    /// A `graph` is told of all that the search finds. All but `start` must outlive it.
    PathSearch(const ReachProblem& problem, const SearchSpace& space, const State& start, ReachGraph* graph = nullptr,
               Death death = Death::DeadEnd);

    [[nodiscard]] bool isExhausted() const { return m_open.empty(); }
    [[nodiscard]] bool hasFoundWay() const { return m_goal.has_value(); }

    /// Whether it has tried many states since it last got into a new cell.
    [[nodiscard]] bool isStalled() const { return std::ssize(m_nodes) - m_latestNews > 4000; }

    /// Roughly.
    [[nodiscard]] std::size_t bytes() const
    {
        return m_nodes.size() * (sizeof(Node) + 64 + m_state.entities.size() * sizeof(EntityState));
    }

    /// Searches from all along a way that begins at `start`, the search's own, and returns the nodes on it.
    std::vector<int> follow(State start, const InputTrack& way);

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

    /// Merging states loses a jump that works in only one frame. This runs from a place where the hero stands, jumps in
    /// every frame of the run, and flies each jump to its end. Returns the frames that took.
    int tryTakeOffs();
    [[nodiscard]] bool canTryTakeOffs() const { return !m_footholds.empty(); }

    /// Whether each such place has had its plainest jumps tried. Later tries vary the run-up and the flight, for ever.
    [[nodiscard]] bool hasTriedPlainTakeOffs() const { return m_untriedFootholds == 0; }

    /// The first way that was found.
    [[nodiscard]] InputTrack way() const { return wayBy(*m_goal); }

    [[nodiscard]] InputTrack wayTo(int node) const { return wayBy(m_nodes[node].link); }
    [[nodiscard]] int parentOf(int node) const { return m_nodes[node].link.parent; }

    /// The nodes that it has yet to go on from.
    [[nodiscard]] std::vector<int> frontier() const;

private:
    /// The last step of the way to a state.
    struct Link {
        int parent = -1;
        std::uint32_t keys = 0;
        int frames = 0;
    };

    struct Node {
        Link link;
        int stage = -1;
        bool isOpen = false;
        State state; ///< dropped once the node has been expanded, unless the space is exact
    };

    /// A place from which to try take-offs.
    struct Foothold {
        int node = 0;
        int tries = 0;
        State state;
    };

    class TakeOffs;

    /// Returns the node that stands for `state`.
    int discover(const State& state, const Link& link);

    /// Adds a node that is only a step on the way to others.
    [[nodiscard]] int addStep(const Link& link);
    [[nodiscard]] InputTrack wayBy(Link last) const;
    int hold(const Input& input, int node, const State& from);

    const ReachProblem& m_problem;
    const SearchSpace& m_space;
    ReachGraph* m_graph;
    Death m_death;

    std::deque<Node> m_nodes;
    std::unordered_map<std::uint64_t, int> m_known; ///< looked up, never walked
    OpenList m_open;
    std::ptrdiff_t m_latestNews = 0; ///< the last node that was the first in its cell
    std::optional<Link> m_goal;
    std::vector<State> m_respawns;
    bool m_frameWasRead = false;
    State m_state;
    FrameReport m_report;

    bool m_jumps;
    std::multimap<int, Foothold> m_footholds;         ///< the most promising first
    std::unordered_set<std::uint64_t> m_takeOffsSeen; ///< the places of footholds, and the states of plain take-offs
    int m_untriedFootholds = 0;
};

} // namespace tilestep
