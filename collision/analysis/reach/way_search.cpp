#include "way_search.h"

namespace tilestep {
namespace {

class WaySearch {
public:
    WaySearch(const ReachProblem& problem, const State& start, PathSearch::Death death, std::int64_t frames,
              Effort& effort, ReachGraph* graph)
        : m_problem(problem), m_start(start), m_death(death), m_frames(frames), m_end(effort.frames + frames),
          m_effort(effort), m_graph(graph)
    {
    }

    WayFound run(bool refines) &&
    {
        const SearchSpace space = spaceOf(SearchSpace::Grain::Coarse);
        PathSearch coarse(m_problem, space, m_start, m_graph, m_death);
        const std::int64_t takeOffsEnd = m_end - m_frames / 2;
        seekCoarsely(coarse, [&] { return !coarse.hasTriedPlainTakeOffs() && m_effort.frames < takeOffsEnd; });
        m_found.ranOutOfStates = coarse.isExhausted() && coarse.hasTriedPlainTakeOffs() && m_problem.isWhole();
        if (!refines && m_problem.actor().resolver->grain != Resolver::Grain::Cell)
            return m_found;

        // What is left is shared out, so that more frames make each of these deeper.
        const bool isOnGrid = m_problem.actor().resolver->grain == Resolver::Grain::Cell;
        const auto shareOf = [this](int parts) { return m_effort.frames + (m_end - m_effort.frames) / parts; };
        if (isOpen())
            seekExactly(shareOf(isOnGrid ? 1 : coarse.canTryTakeOffs() ? 4 : 2));
        if (isOpen() && !isOnGrid) {
            const SearchSpace fine = spaceOf(SearchSpace::Grain::Fine);
            PathSearch search(m_problem, fine, m_start, nullptr, m_death);
            seek(search, shareOf(coarse.canTryTakeOffs() ? 2 : 1));
            adopt(search);
        }
        if (isOpen())
            seekCoarsely(coarse, [&] { return coarse.canTryTakeOffs(); });
        return m_found;
    }

private:
    [[nodiscard]] bool isOpen() const { return !m_found.way && !m_isSettled && m_effort.isWithin(m_end); }

    [[nodiscard]] SearchSpace spaceOf(SearchSpace::Grain grain) const
    {
        SearchSpace space(m_problem, grain);
        if (m_death == PathSearch::Death::WayOn)
            space.mindLosses();
        return space;
    }

    void adopt(const PathSearch& search)
    {
        if (search.hasFoundWay())
            m_found.way = search.way();
    }

    /// Searches until there is a way, no state is left, or the frames reach `end`. Returns whether there is a way.
    bool seek(PathSearch& search, std::int64_t end)
    {
        constexpr std::size_t kMostBytes = std::size_t{1} << 31U;
        while (!search.isExhausted() && !search.hasFoundWay() && search.bytes() < kMostBytes && m_effort.isWithin(end))
            m_effort.frames += search.expand();
        return search.hasFoundWay();
    }

    /// Take-offs are tried once there is nothing else to try, and get half of the frames while the search is stalled.
    void seekCoarsely(PathSearch& search, const std::function<bool()>& wantsTakeOffs)
    {
        std::int64_t owed = 0;
        while (!search.hasFoundWay() && m_effort.isWithin(m_end)) {
            const bool jumps = search.isExhausted() ? wantsTakeOffs() : owed > 0 && search.canTryTakeOffs();
            if (!jumps && search.isExhausted())
                break;
            const int frames = jumps ? search.tryTakeOffs() : search.expand();
            owed = !search.isStalled() ? 0 : owed + (jumps ? -frames : frames);
            m_effort.frames += frames;
        }
        adopt(search);
    }

    /// A way that takes a death or analog input may not be an answer, but the target is not unreachable either.
    void seekExactly(std::int64_t end)
    {
        const SearchSpace exact = spaceOf(SearchSpace::Grain::Exact);
        PathSearch search(m_problem, exact, m_start, nullptr, m_death);
        if (seek(search, end))
            return adopt(search);
        m_isSettled = search.isExhausted();
        while (search.isExhausted() && search.addRespawns() && !seek(search, end)) {
        }
        if (!search.provesNoWay() || !m_problem.isWhole())
            return;

        SearchSpace analog = spaceOf(SearchSpace::Grain::Coarse);
        analog.addAnalogInputs();
        PathSearch sample(m_problem, analog, m_start, nullptr, m_death);
        m_found.isProvedAbsent = !seek(sample, end);
    }

    const ReachProblem& m_problem;
    const State& m_start;
    PathSearch::Death m_death;
    std::int64_t m_frames;
    std::int64_t m_end;
    Effort& m_effort;
    ReachGraph* m_graph;
    WayFound m_found;
    bool m_isSettled = false; ///< no finer search could find a way
};

} // namespace

WayFound searchForWay(const ReachProblem& problem, const State& start, PathSearch::Death death, std::int64_t frames,
                      Effort& effort, ReachGraph* graph)
{
    return WaySearch(problem, start, death, frames, effort, graph).run(true);
}

WayFound searchCoarsely(const ReachProblem& problem, const State& start, PathSearch::Death death, std::int64_t frames,
                        Effort& effort)
{
    return WaySearch(problem, start, death, frames, effort, nullptr).run(false);
}

} // namespace tilestep
