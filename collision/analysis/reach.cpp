#include "reach.h"

#include "hops.h"
#include "jump_slack.h"
#include "way_search.h"

namespace tilestep {
namespace {

class Reacher {
public:
    Reacher(const Quest& quest, const State& start, const ReachOptions& options)
        : m_quest(quest), m_start(start), m_options(options)
    {
        if (options.explore)
            m_territory.emplace(m_quest);
    }

    ReachResult run() &&
    {
        // An exact search keeps a node for almost every frame, so its share is bounded by memory as well.
        const std::int64_t exactShare = 1'500'000 / (std::ssize(m_start.entities) / 3 + 1);
        if (triesAllInVain(SearchSpace::Grain::Coarse, m_options.frames))
            triesAllInVain(SearchSpace::Grain::Exact, std::min(m_options.frames, m_result.frames + exactShare));
        if (m_territory)
            explore();
        return std::move(m_result);
    }

private:
    [[nodiscard]] bool goOn() const
    {
        const double most = static_cast<double>(m_options.frames) * (m_options.explore ? 2 : 1);
        return !m_options.keepGoing || m_options.keepGoing(static_cast<double>(m_result.frames) / most);
    }

    /// Searches for a way until the frames reach `budget`. Returns whether it ran out of states without finding one.
    bool triesAllInVain(SearchSpace::Grain grain, std::int64_t budget)
    {
        const SearchSpace space(m_quest, grain);
        WaySearch search(m_quest, space, m_start, m_territory ? &*m_territory : nullptr);
        while (!search.isExhausted() && !search.hasFoundWay() && m_result.frames < budget && goOn())
            m_result.frames += search.expand();
        if (search.hasFoundWay())
            adopt(search.way());
        else if (search.isExhausted() && space.isComplete())
            m_result.outcome = ReachResult::Outcome::Unreachable;
        return search.isExhausted() && !search.hasFoundWay();
    }

    /// Takes `way` as the answer if it gets there when it is run again from the start.
    void adopt(const InputTrack& way)
    {
        const InputTrack tidy = withoutNeedlessHops(m_quest, m_start, way, [this] { return goOn(); });
        if (m_quest.arrival(m_start, tidy) != tidy.size())
            return;
        m_result.outcome = ReachResult::Outcome::Reached;
        m_result.inputs = tidy;
        m_result.jumps = jumpSlacks(m_quest, m_start, tidy, [this] { return goOn(); });
    }

    /// It sets out from all along the way as well, so that a hard passage which that got through does not stop it.
    void explore()
    {
        const SearchSpace space(m_quest, SearchSpace::Grain::Rough);
        WaySearch search(m_quest, space, m_start, &*m_territory);
        for (State state = m_start; state.frame < m_result.inputs.size() && goOn();) {
            m_quest.simulation.step(state, m_result.inputs.at(state.frame));
            m_territory->addExit(search.addStart(state));
        }
        for (const std::int64_t budget = m_result.frames + m_options.frames;
             !search.isExhausted() && m_result.frames < budget && goOn();)
            m_result.frames += search.expand();
        if (search.hasFoundWay() && m_result.outcome == ReachResult::Outcome::NotFound)
            adopt(search.way());

        m_result.visited = m_territory->visited();
        m_result.explored = search.isExhausted();
        if (m_result.explored) {
            m_result.missed = m_territory->missed();
            m_result.traps = m_territory->traps();
        }
    }

    Quest m_quest;
    const State& m_start;
    const ReachOptions& m_options;
    std::optional<Territory> m_territory;
    ReachResult m_result;
};

} // namespace

ReachResult reach(const Simulation& simulation, State start, int hero, const Target& target,
                  const ReachOptions& options)
{
    start.frame = 0;
    return Reacher({simulation, hero, target}, start, options).run();
}

} // namespace tilestep
