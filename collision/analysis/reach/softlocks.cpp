#include "softlocks.h"

#include "proof/proof.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

SearchSpace spaceForSoftlocks(const ReachProblem& problem)
{
    const bool isOnGrid = problem.actor().resolver->grain == Resolver::Grain::Cell;
    const auto moves = [](const Simulation::Actor& actor) {
        return actor.controller && !actor.isCrate() && !actor.is(ControllerType::Role::Player);
    };
    // A hero on the grid has few states, unless time passes for others.
    SearchSpace space(problem, isOnGrid && std::ranges::none_of(problem.chart().actors(), moves)
                                   ? SearchSpace::Grain::Exact
                                   : SearchSpace::Grain::Rough);
    space.mindLosses();
    return space;
}

class SoftlockSearch {
public:
    SoftlockSearch(const ReachProblem& problem, const State& start, std::int64_t frames, Effort& effort)
        : m_problem(problem), m_start(start), m_frames(frames), m_end(effort.frames + frames), m_effort(effort),
          m_space(spaceForSoftlocks(problem)), m_graph(problem),
          m_search(problem, m_space, start, &m_graph, PathSearch::Death::WayOn)
    {
    }

    SoftlocksFound run(const InputTrack& way) &&
    {
        explore(way);
        // Proofs go first: they are cheaper, and spare a search from each place that only leads to what they find.
        const bool hasJudgedAll = judgeAll(&SoftlockSearch::isProvedLost, Places::Suspect)
                                  && judgeAll(&SoftlockSearch::isSearchedLost, Places::Suspect)
                                  && judgeAll(&SoftlockSearch::isProvedLost, Places::Sampled);
        m_found.isWhole = m_search.isExhausted() && hasJudgedAll && m_undecided.empty();
        return std::move(m_found);
    }

private:
    /// What happened on the last stretch of a way.
    struct Cause {
        std::string sentence;
        std::optional<int> entity; ///< absent if it is the place that is to blame
        Cell cell;                 ///< of that place, or of a crate
    };

    void explore(const InputTrack& way)
    {
        // Nothing that comes after the target is a loss of it, though it may be gone then.
        std::vector<int> good = m_search.follow(m_start, way.slice(0, std::max(way.size() - 1, 0)));
        while (!m_search.isExhausted() && m_effort.isWithin(m_end - m_frames / 3))
            m_effort.frames += m_search.expand();
        m_onward = m_graph.neighbours(false);
        m_backward = m_graph.neighbours(true);
        m_escapes = m_isLost = m_mayGoFurther = std::vector<bool>(m_graph.places().size());
        good.insert(good.end(), m_graph.exits().begin(), m_graph.exits().end());
        good.push_back(0);
        ReachGraph::spread(good, m_backward, m_escapes);
        ReachGraph::spread(m_search.frontier(), m_backward, m_mayGoFurther);
    }

    /// Completes the softlock if the state is one.
    using Judge = bool (SoftlockSearch::*)(int node, const State& state, Softlock& softlock);

    enum class Places : std::uint8_t {
        Suspect, ///< one in each cell from which the exploring found no way on
        Sampled, ///< some of the others, since merged states can make up a way that is not there
    };

    /// Judges places to stand. Returns whether it got to the end.
    bool judgeAll(Judge isLost, Places which)
    {
        constexpr std::size_t kMostSoftlocks = 32;
        const std::vector<ReachGraph::Place>& places = m_graph.places();
        const bool samples = which == Places::Sampled;
        const int spacing = samples ? 4 : 1;
        std::set<std::pair<std::uint64_t, Cell>> judged;
        std::vector<int> lost;
        // A node's parent comes before it, so each way into trouble is met at its beginning.
        for (int node = 1; node < std::ssize(places) && !(samples && m_proofsLeft <= 0); ++node) {
            if (m_found.softlocks.size() == kMostSoftlocks || !m_effort.keepGoing(m_effort.frames))
                return false;
            const ReachGraph::Place& place = places[node];
            m_isLost[node] = m_isLost[node] || m_isLost[m_search.parentOf(node)];
            if (!m_isLost[node] && place.stands && m_escapes[node] == samples && (samples || !isBesideUndecided(place))
                && judged.emplace(place.world, Cell{place.cell.col / spacing, place.cell.row / spacing}).second)
                judge(node, isLost);
            if (m_isLost[node])
                lost.push_back(node);
        }
        // What leads to no way out, but to a softlock that is known, is part of that.
        std::vector<bool> isPassed = m_escapes;
        for (const int node : ReachGraph::spread(lost, m_backward, isPassed))
            m_isLost[node] = true;
        return true;
    }

    /// What could not be decided for one cell is not tried again for the next.
    bool isBesideUndecided(const ReachGraph::Place& place)
    {
        const std::array steps{Cell{}, Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}};
        const bool isBeside = std::ranges::any_of(steps, [&](Cell step) {
            return m_undecided.contains({place.world, place.cell + step});
        });
        if (isBeside)
            m_undecided.emplace(place.world, place.cell);
        return isBeside;
    }

    void judge(int node, Judge isLost)
    {
        const InputTrack way = m_search.wayTo(node);
        int last = m_search.parentOf(node);
        while (last > 0 && !(m_graph.places()[last].stands && m_escapes[last]))
            last = m_search.parentOf(last);
        State state = m_start;
        const Cause cause = play(state, way, m_search.wayTo(last).size());
        state.frame = 0;
        const bool isKnown =
            cause.entity ? m_blamed.contains({*cause.entity, cause.cell}) : m_traps.contains(cause.cell);

        Softlock softlock{state.entities[m_problem.hero].position, cause.sentence, way, false, state.world.level};
        if (!isKnown && !(this->*isLost)(node, state, softlock))
            return;
        const std::vector<int> lost = ReachGraph::spread({node}, m_onward, m_isLost);
        if (cause.entity)
            m_blamed.emplace(*cause.entity, cause.cell);
        for (const int other : cause.entity ? std::vector<int>() : lost)
            m_traps.insert(m_graph.places()[other].cell);
        if (!isKnown)
            m_found.softlocks.push_back(std::move(softlock));
    }

    bool isProvedLost(int /*node*/, const State& state, Softlock& softlock)
    {
        const auto proof = m_proofsLeft-- > 0 ? proveNoWay(m_problem, state) : std::nullopt;
        if (proof)
            softlock.message += " " + proof->reason;
        return softlock.isProved = proof.has_value();
    }

    bool isSearchedLost(int node, const State& state, Softlock& softlock)
    {
        // Where the exploring did not get to the end, it has given no cause for suspicion.
        const std::int64_t frames = m_mayGoFurther[node] ? 0 : std::min(m_frames / 6, m_end - m_effort.frames);
        const WayFound found =
            frames > 0 ? searchForWay(m_problem, state, PathSearch::Death::WayOn, frames, m_effort) : WayFound();
        if (found.way)
            ReachGraph::spread({node}, m_backward, m_escapes);
        else if (!found.isProvedAbsent && !found.ranOutOfStates)
            m_undecided.emplace(m_graph.places()[node].world, m_graph.places()[node].cell);
        softlock.isProved = found.isProvedAbsent;
        return !found.way && (found.isProvedAbsent || found.ranOutOfStates);
    }

    /// Plays `way`, and tells what happened after frame `since`.
    Cause play(State& state, const InputTrack& way, int since)
    {
        FrameReport report{.isBrief = true};
        State before = state;
        std::optional<Cause> cause;
        for (int frame = 0; frame < way.size(); ++frame) {
            if (frame == since)
                before = state;
            const Simulation& room = m_problem.roomOf(state);
            room.step(state, way.at(frame), &report);
            for (const Reaction& reaction : frame >= since ? report.reactions : std::vector<Reaction>()) {
                const int entity = m_problem.charted(room, reaction.entity);
                if (const std::string sentence = blame(reaction, entity); !sentence.empty())
                    cause = {sentence, entity};
            }
        }
        m_effort.frames += way.size();

        const Simulation& simulation = m_problem.chart();
        const bool isSameRoom = before.world.level == state.world.level;
        const State end = m_problem.charted(state);
        before = m_problem.charted(before);
        const auto placeOf = [&](int entity) {
            const Cell cell = m_problem.map().cellAt(simulation.boxOf(end, entity).centre());
            return std::pair(cell, m_problem.placeName(cell));
        };
        for (int entity = 0; entity < std::ssize(end.entities) && isSameRoom && !cause; ++entity) {
            if (const auto [cell, place] = placeOf(entity);
                simulation.actors()[entity].isCrate()
                && end.entities[entity].position != before.entities[entity].position)
                cause = {concat("Pushing ", simulation.actors()[entity].entity->name, " to ", place, " loses ",
                                m_problem.targetName(), " for good."),
                         entity, cell};
        }
        const auto [cell, place] = placeOf(m_problem.charted().hero);
        return cause.value_or(
            Cause{concat("There is no way on from ", place, " to ", m_problem.targetName(), "."), {}, cell});
    }

    /// Empty if it changed nothing that lasts.
    [[nodiscard]] std::string blame(const Reaction& reaction, int charted) const
    {
        if (reaction.kind != Reaction::Kind::Fired && reaction.kind != Reaction::Kind::TookEffect)
            return {};
        const Entity& entity = *m_problem.chart().actors()[charted].entity;
        const TouchRule& rule = entity.onTouch[reaction.rule];
        const std::string loss = concat(" loses ", m_problem.targetName(), " for good.");
        if (reaction.kind == Reaction::Kind::TookEffect)
            return rule.back == 0 ? concat("Touching ", entity.name, " and not going on in time", loss) : "";
        if (!rule.spend.empty())
            return concat("Spending ", rule.spend.begin()->first, " on ", entity.name, loss);
        if (rule.checkpoint)
            return concat("The checkpoint ", entity.name, " is past the point of no return.");
        const bool lasts =
            !rule.goTo.empty() || !rule.set.empty() || (rule.back == 0 && (rule.remove || !rule.toggle.empty()));
        return lasts ? concat("Touching ", entity.name, loss) : "";
    }

    const ReachProblem& m_problem;
    const State& m_start;
    std::int64_t m_frames;
    std::int64_t m_end;
    Effort& m_effort;
    SearchSpace m_space;
    ReachGraph m_graph;
    PathSearch m_search;
    ReachGraph::Neighbours m_onward;
    ReachGraph::Neighbours m_backward;

    // By node.
    std::vector<bool> m_escapes;
    std::vector<bool> m_isLost;
    std::vector<bool> m_mayGoFurther; ///< than the exploring did

    std::set<std::pair<std::uint64_t, Cell>> m_undecided; ///< by world
    std::set<std::pair<int, Cell>> m_blamed;
    std::set<Cell> m_traps;
    int m_proofsLeft = std::clamp(1'000'000 / std::max(m_problem.map().cols() * m_problem.map().rows(), 1),
                                  m_problem.atlas ? 8 : 50, 400);
    SoftlocksFound m_found;
};

} // namespace

SoftlocksFound findSoftlocks(const ReachProblem& problem, const State& start, const InputTrack& way,
                             std::int64_t frames, Effort& effort)
{
    return SoftlockSearch(problem, start, frames, effort).run(way);
}

} // namespace tilestep
