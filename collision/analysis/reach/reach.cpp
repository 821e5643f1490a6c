#include "jumps.h"
#include "path_search.h"
#include "rollout_search.h"

#include <tilestep/analysis/reach.h>

namespace tilestep {
namespace {

class ReachSearch {
public:
    ReachSearch(const ReachProblem& problem, const State& start, const ReachOptions& options)
        : m_problem(problem), m_start(start), m_options(options)
    {
        if (options.explore)
            m_graph.emplace(m_problem);
    }

    ReachResult run() &&
    {
        if (searchesCoarselyInVain())
            searchExactly();
        if (m_graph)
            explore();
        return std::move(m_result);
    }

private:
    [[nodiscard]] ReachGraph* graph() { return m_graph ? &*m_graph : nullptr; }

    [[nodiscard]] bool keepGoing() const
    {
        const double most = static_cast<double>(m_options.frames) * (m_options.explore ? 2 : 1);
        return !m_options.keepGoing || m_options.keepGoing(static_cast<double>(m_result.frames) / most);
    }

    /// An exact search keeps a node for almost every frame, so its frames are bounded by memory as well.
    [[nodiscard]] std::int64_t exactShare() const { return 1'500'000 / (std::ssize(m_start.entities) / 3 + 1); }

    /// Searches until there is a way, no state is left or the frames reach `budget`. Returns whether there is a way.
    bool seek(PathSearch& search, std::int64_t budget)
    {
        while (!search.isExhausted() && !search.hasFoundWay() && m_result.frames < budget && keepGoing())
            m_result.frames += search.expand();
        return search.hasFoundWay();
    }

    /// Returns whether it ran out of states without finding a way.
    bool searchesCoarselyInVain()
    {
        const SearchSpace coarse(m_problem, SearchSpace::Grain::Coarse);
        PathSearch search(m_problem, coarse, m_start, graph());
        if (seek(search, m_options.frames))
            adopt(search.way());
        return search.isExhausted() && !search.hasFoundWay();
    }

    /// A way that takes a death or analog input is not an answer, but the target is not unreachable either.
    void searchExactly()
    {
        const std::int64_t budget = std::min(m_options.frames, m_result.frames + exactShare());
        const SearchSpace exact(m_problem, SearchSpace::Grain::Exact);
        PathSearch search(m_problem, exact, m_start, graph());
        if (seek(search, budget))
            return adopt(search.way());
        while (search.isExhausted() && search.addRespawns() && !seek(search, budget)) {
        }
        if (!search.provesNoWay())
            return;

        SearchSpace analog(m_problem, SearchSpace::Grain::Coarse);
        analog.addAnalogInputs();
        if (PathSearch sample(m_problem, analog, m_start); !seek(sample, budget))
            m_result.outcome = ReachResult::Outcome::Unreachable;
    }

    /// Takes `way` as the answer if it gets there when it is run again from the start.
    void adopt(const InputTrack& way)
    {
        const InputTrack tidy = withoutNeedlessHops(m_problem, m_start, way, [this](double) { return keepGoing(); });
        if (m_problem.arrival(m_start, tidy) != tidy.size())
            return;
        m_result.outcome = ReachResult::Outcome::Reached;
        m_result.inputs = tidy;
        m_result.jumps = jumpSlacks(m_problem, m_start, tidy, [this](double) { return keepGoing(); });
    }

    /// A hero on the grid often has so few states that none need be merged.
    void explore()
    {
        const std::int64_t budget = m_result.frames + m_options.frames;
        if (m_problem.actor().resolver->grain == Resolver::Grain::Cell)
            explore(SearchSpace::Grain::Exact, m_result.frames + std::min(m_options.frames / 4, exactShare()));
        if (!m_result.explored)
            explore(SearchSpace::Grain::Rough, budget);
    }

    /// It sets out from all along the way as well, so that a hard passage which that got through does not stop it.
    void explore(SearchSpace::Grain grain, std::int64_t budget)
    {
        const SearchSpace space(m_problem, grain);
        PathSearch search(m_problem, space, m_start, &*m_graph);
        for (State state = m_start; state.frame < m_result.inputs.size() && keepGoing();) {
            m_problem.simulation.step(state, m_result.inputs.at(state.frame));
            m_graph->addExit(search.addStart(state));
        }
        while (!search.isExhausted() && m_result.frames < budget && keepGoing())
            m_result.frames += search.expand();
        if (search.hasFoundWay() && m_result.outcome == ReachResult::Outcome::NotFound)
            adopt(search.way());

        m_result.visited = m_graph->visited();
        m_result.explored = search.isExhausted() && space.hasEveryKey();
        if (m_result.explored) {
            m_result.missed = m_graph->missed();
            m_result.traps = m_graph->traps();
        }
    }

    ReachProblem m_problem;
    const State& m_start;
    const ReachOptions& m_options;
    std::optional<ReachGraph> m_graph;
    ReachResult m_result;
};

} // namespace

ReachResult reach(const Simulation& simulation, State start, int hero, const Target& target,
                  const ReachOptions& options)
{
    start.frame = 0;
    if (simulation.isSteppedOutside())
        return reachByRollouts({simulation, hero, target}, start, options);
    start.frameWasRead = false;
    return ReachSearch({simulation, hero, target}, start, options).run();
}

} // namespace tilestep
