#include "path_search.h"

namespace tilestep {

PathSearch::PathSearch(const ReachProblem& problem, const SearchSpace& space, const State& start, ReachGraph* graph,
                       Death death)
    : m_problem(problem), m_space(space), m_graph(graph), m_death(death), m_open(problem, space.stages()),
      m_state(start), m_jumps(!space.isExact() && problem.handling().runUpSpeed)
{
    if (graph) {
        graph->forgetNodes();
        graph->visit(start);
    }
    if (problem.isMetIn(start))
        m_goal = Link{};
    discover(start, {});
}

std::vector<int> PathSearch::follow(State start, const InputTrack& way)
{
    std::vector<int> nodes;
    Link link{.parent = 0};
    for (int frame = 0; frame < way.size(); ++frame) {
        if (const std::uint32_t keys = way.at(frame).keys; keys != link.keys)
            link = {link.frames == 0 ? link.parent : addStep(link), keys};
        m_problem.simulation.step(start, way.at(frame));
        ++link.frames;
        nodes.push_back(discover(start, link));
        if (m_graph)
            m_graph->visit(start);
    }
    return nodes;
}

bool PathSearch::addRespawns()
{
    const std::vector<State> respawns = std::exchange(m_respawns, {});
    for (const State& state : respawns) {
        if (!m_goal && m_problem.isMetIn(state))
            m_goal = Link{};
        discover(state, {});
    }
    return !respawns.empty();
}

int PathSearch::expand()
{
    const int node = m_open.take();
    m_nodes[node].isOpen = false;
    const State from = m_space.isExact() ? m_nodes[node].state : std::exchange(m_nodes[node].state, {});
    int frames = 0;
    for (const Input& input : m_space.inputs())
        frames += hold(input, node, from);
    return frames;
}

InputTrack PathSearch::wayBy(Link last) const
{
    std::vector<Link> links;
    for (Link link = last; link.parent >= 0; link = m_nodes[link.parent].link)
        links.push_back(link);
    std::ranges::reverse(links);
    InputTrack inputs;
    for (const Link& link : links)
        inputs.append({link.keys}, link.frames);
    return inputs;
}

std::vector<int> PathSearch::frontier() const
{
    std::vector<int> nodes;
    for (int node = 0; node < std::ssize(m_nodes); ++node) {
        if (m_nodes[node].isOpen)
            nodes.push_back(node);
    }
    return nodes;
}

int PathSearch::addStep(const Link& link)
{
    m_nodes.push_back({link, m_nodes[link.parent].stage});
    if (m_graph)
        m_graph->addNode({.cell = {-1, -1}});
    return static_cast<int>(m_nodes.size()) - 1;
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
    const OpenList::Filing filing = m_open.add(node, state, link.parent < 0 ? -1 : m_nodes[link.parent].stage);
    m_nodes.push_back({link, filing.stage, true, state});
    m_latestNews = filing.isFirstThere ? node : m_latestNews;
    if (m_graph)
        m_graph->addNode({filing.cell, m_problem.stands(state), m_space.worldKeyOf(state)});

    std::uint64_t place = 1;
    for (const int part : {filing.stage, filing.cell.col, filing.cell.row})
        mixInto(place, part);
    if (m_jumps && (m_problem.stands(state) || node == 0) && m_takeOffsSeen.insert(place).second) {
        constexpr int kCellsForAStage = 64;
        m_footholds.emplace(filing.distance - kCellsForAStage * m_open.depthOf(filing.stage), Foothold{node, 0, state});
        ++m_untriedFootholds;
    }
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
        const bool goesOn = lives || m_death == Death::WayOn;
        const bool arrived = goesOn && m_problem.isMetIn(m_state, m_report);
        if (m_graph && (arrived || !goesOn))
            m_graph->addExit(node);
        m_frameWasRead = m_frameWasRead || m_state.frameWasRead;
        if (!goesOn && m_space.isExact())
            m_respawns.push_back(m_state);
        if (arrived && !m_goal)
            m_goal = link;
        if (!goesOn || (arrived && m_death == Death::WayOn))
            break;
        if (link.frames % m_space.stride() == 0)
            reached = discover(m_state, link);
        if (m_graph)
            m_graph->visit(m_state);
        if (m_graph && reached != node)
            m_graph->addEdge(node, reached);
    }
    return link.frames;
}

} // namespace tilestep
