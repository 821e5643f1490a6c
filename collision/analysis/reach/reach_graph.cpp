#include "reach_graph.h"

namespace tilestep {

ReachGraph::ReachGraph(const ReachProblem& problem)
    : m_problem(problem), m_visited(problem.map().cols(), problem.map().rows()),
      m_touched(problem.simulation.actors().size())
{
}

void ReachGraph::forgetNodes()
{
    m_places.clear();
    m_edges.clear();
    m_exits.clear();
}

void ReachGraph::addNode(const State& state)
{
    m_places.push_back({m_problem.map().cellAt(m_problem.boxIn(state).centre()), m_problem.stands(state)});
    if (m_places.back().cell == m_places.front().cell)
        addExit(static_cast<int>(m_places.size()) - 1);
}

void ReachGraph::visit(const State& state, const FrameReport& report)
{
    const TileMap& map = m_problem.map();
    for (const Cell cell : map.cellsUnder(m_problem.boxIn(state).grown(-1e-6)).clippedTo(map.range()))
        m_visited.set(cell, 1);
    for (const Event& event : report.events) {
        if (event.kind == Event::Kind::Hit && event.entity == m_problem.hero)
            m_touched[event.other] = true;
    }
}

std::vector<int> ReachGraph::missed() const
{
    std::vector<int> entities;
    for (int index = 0; index < std::ssize(m_touched); ++index) {
        const Simulation::Actor& actor = m_problem.simulation.actors()[index];
        if (actor.is(ControllerType::Role::Fixture) && !actor.solid && !actor.entity->deadly && !m_touched[index])
            entities.push_back(index);
    }
    return entities;
}

std::vector<Cell> ReachGraph::traps() const
{
    // Whatever leads to a way out is a way out.
    std::vector<std::vector<int>> sources(m_places.size());
    for (const auto& [node, source] : m_edges)
        sources[node].push_back(source);
    std::vector<bool> escapes(m_places.size());
    for (std::vector<int> pending = m_exits; !pending.empty();) {
        const int node = pending.back();
        pending.pop_back();
        if (!escapes[node])
            pending.insert(pending.end(), sources[node].begin(), sources[node].end());
        escapes[node] = true;
    }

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
