#include "path_search.h"

namespace tilestep {

Grid distancesToTarget(const ReachProblem& problem, const State& start)
{
    constexpr std::int64_t kMostCells = 1 << 20;
    const TileMap& map = problem.map();
    const auto* cell = std::get_if<Cell>(&problem.target);
    const Cell goal =
        cell ? *cell : map.cellAt(problem.simulation.boxOf(start, std::get<int>(problem.target)).centre());
    Grid distances(map.cols(), map.rows());
    std::int64_t measured = 0;
    for (std::deque<std::pair<Cell, int>> pending{{goal, 1}}; !pending.empty() && measured < kMostCells;
         pending.pop_front()) {
        const auto [here, distance] = pending.front();
        const bool isWall = map.isSolid(here) && !map.isSpecial(here) && here != goal;
        if (!distances.contains(here) || distances.at(here) != 0 || isWall)
            continue;
        distances.set(here, distance);
        ++measured;
        for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}})
            pending.emplace_back(here + step, distance + 1);
    }
    return distances;
}

PathSearch::PathSearch(const ReachProblem& problem, const SearchSpace& space, const State& start, ReachGraph* graph)
    : m_problem(problem), m_space(space), m_graph(graph), m_distances(distancesToTarget(problem, start)),
      m_tries(problem.map().cols(), problem.map().rows())
{
    if (graph) {
        graph->forgetNodes();
        graph->visit(start, {});
    }
    addStart(start);
}

int PathSearch::addStart(const State& state)
{
    if (!m_goal && m_problem.isMetIn(state))
        m_goal = Link{};
    return discover(state, {});
}

bool PathSearch::addRespawns()
{
    const std::vector<State> respawns = std::exchange(m_respawns, {});
    for (const State& state : respawns)
        addStart(state);
    return !respawns.empty();
}

int PathSearch::expand()
{
    const int node = m_open.top().second;
    m_open.pop();
    const State from = m_space.isExact() ? m_nodes[node].state : std::exchange(m_nodes[node].state, {});
    int frames = 0;
    for (const Input& input : m_space.inputs())
        frames += hold(input, node, from);
    return frames;
}

InputTrack PathSearch::way() const
{
    std::vector<Link> links;
    for (Link link = *m_goal; link.parent >= 0; link = m_nodes[link.parent].link)
        links.push_back(link);
    std::ranges::reverse(links);
    InputTrack inputs;
    for (const Link& link : links)
        inputs.append({link.keys}, link.frames);
    return inputs;
}

int PathSearch::discover(const State& state, const Link& link)
{
    const int node = static_cast<int>(m_nodes.size());
    for (std::uint64_t key = m_space.keyOf(state);; ++key) {
        const int known = m_known.try_emplace(key, node).first->second;
        if (known == node)
            break;
        if (!m_space.isExact() || haveSameFuture(m_nodes[known].state, state))
            return known;
    }
    m_nodes.push_back({link, state});
    if (m_graph)
        m_graph->addNode(state);

    // Cells that have been tried often go to the back, so that a dead end near the target does not hold the search.
    // So does the air, so that the hero walks wherever it can.
    constexpr int kTriesOffTheMap = 1000;
    constexpr int kCellsForAir = 4;
    const Cell cell = m_problem.map().cellAt(m_problem.boxIn(state).centre());
    const int tries = m_tries.at(cell, kTriesOffTheMap) + 1;
    if (m_tries.contains(cell))
        m_tries.set(cell, tries);
    m_open.emplace(m_distances.at(cell) + tries / 2 + (m_problem.stands(state) ? 0 : kCellsForAir), node);
    return node;
}

/// Holds `input` until the state is a different one. Returns the frames that took.
int PathSearch::hold(const Input& input, int node, const State& from)
{
    m_state = from;
    Link link{node, input.keys};
    for (int reached = node; reached == node && link.frames < m_space.longestHold();) {
        ++link.frames;
        const bool lives = m_problem.survives(m_state, input, m_report);
        const bool arrived = lives && m_problem.isMetIn(m_state);
        if (m_graph && (arrived || !lives))
            m_graph->addExit(node);
        m_frameWasRead = m_frameWasRead || m_state.frameWasRead;
        if (!lives && m_space.isExact())
            m_respawns.push_back(m_state);
        if (!lives)
            break;
        if (arrived && !m_goal)
            m_goal = link;
        if (link.frames % m_space.stride() == 0)
            reached = discover(m_state, link);
        if (m_graph)
            m_graph->visit(m_state, m_report);
        if (m_graph && reached != node)
            m_graph->addEdge(node, reached);
    }
    return link.frames;
}

} // namespace tilestep
