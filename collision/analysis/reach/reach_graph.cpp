#include "reach_graph.h"

namespace tilestep {

ReachGraph::ReachGraph(const ReachProblem& problem, const std::vector<Box>& pickups)
    : m_problem(problem), m_visited(problem.map().cols(), problem.map().rows()), m_pickups(pickups),
      m_touched(pickups.size())
{
}

void ReachGraph::forgetNodes()
{
    m_places.clear();
    m_edges.clear();
    m_exits.clear();
}

void ReachGraph::visit(const State& state)
{
    const TileMap& map = m_problem.map();
    const Box box = m_problem.boxIn(state).grown(-1e-6);
    for (const Cell cell : map.cellsUnder(box).clippedTo(map.range()))
        m_visited.set(cell, 1);
    m_near.clear();
    m_pickups.collect(box, m_near);
    for (const int pickup : m_near)
        m_touched[pickup] = true;
}

ReachGraph::Neighbours ReachGraph::neighbours(bool backward) const
{
    Neighbours lists(m_places.size());
    for (const auto& [from, to] : m_edges)
        lists[backward ? to : from].push_back(backward ? from : to);
    return lists;
}

std::vector<int> ReachGraph::spread(std::vector<int> nodes, const Neighbours& neighbours, std::vector<bool>& marks)
{
    std::vector<int> marked;
    while (!nodes.empty()) {
        const int node = nodes.back();
        nodes.pop_back();
        if (marks[node])
            continue;
        marks[node] = true;
        marked.push_back(node);
        nodes.insert(nodes.end(), neighbours[node].begin(), neighbours[node].end());
    }
    return marked;
}

std::vector<Cell> ReachGraph::traps() const
{
    // Whatever leads to a way out, or back to the start, is a way out.
    std::vector<int> ways = m_exits;
    for (int node = 0; node < std::ssize(m_places); ++node) {
        if (m_places[node].cell == m_places.front().cell)
            ways.push_back(node);
    }
    std::vector<bool> escapes(m_places.size());
    spread(ways, neighbours(true), escapes);

    std::map<Cell, bool> standing;
    for (std::size_t node = 0; node < m_places.size(); ++node) {
        if (m_places[node].stands)
            standing[m_places[node].cell] |= escapes[node];
    }
    std::vector<Cell> cells;
    for (const auto& [cell, canLeave] : standing) {
        if (!canLeave)
            cells.push_back(cell);
    }
    return cells;
}

} // namespace tilestep
