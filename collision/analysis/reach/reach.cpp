#include "jumps.h"
#include "proof/proof.h"
#include "relevant_part.h"
#include "rollout_search.h"
#include "softlocks.h"

#include <tilestep/analysis/reach.h>
#include <tilestep/geometry/text.h>
#include <tilestep/sim/rule_book.h>

namespace tilestep {
namespace {

/// The harmless fixtures, such as pickups.
std::vector<int> pickupsOf(const Simulation& simulation)
{
    std::vector<int> entities;
    for (int index = 0; index < std::ssize(simulation.actors()); ++index) {
        const Simulation::Actor& actor = simulation.actors()[index];
        if (actor.is(ControllerType::Role::Fixture) && !actor.solid && !actor.entity->deadly)
            entities.push_back(index);
    }
    return entities;
}

class ReachSearch {
public:
    ReachSearch(const ReachProblem& whole, const State& start, const ReachOptions& options)
        : m_whole(whole), m_wholeStart(start), m_part(RelevantPart::of(whole, start)), m_problem(m_part.problem()),
          m_options(options)
    {
        const double most =
            static_cast<double>(options.frames) * (1 + (options.explore ? 1 : 0) + (options.findsSoftlocks ? 1 : 0));
        m_effort.keepGoing = [&options, most](std::int64_t frames) {
            return !options.keepGoing || options.keepGoing(static_cast<double>(frames) / most);
        };
        if (!options.explore)
            return;
        m_pickups = pickupsOf(whole.chart());
        const State charted = whole.charted(start);
        std::vector<Box> boxes(m_pickups.size());
        std::ranges::transform(m_pickups, boxes.begin(),
                               [&](int entity) { return whole.chart().boxOf(charted, entity); });
        m_graph.emplace(m_problem, boxes);
    }

    ReachResult run() &&
    {
        if (auto proof = proveNoWay(m_problem, m_part.start)) {
            m_result.outcome = ReachResult::Outcome::Unreachable;
            m_result.reason = std::move(proof->reason);
            m_result.obstacle = proof->obstacle;
            m_result.within = std::move(proof->within);
        } else {
            search();
        }
        if (m_graph)
            explore();
        if (m_options.findsSoftlocks && m_result.outcome == ReachResult::Outcome::Reached) {
            SoftlocksFound found = findSoftlocks(m_problem, m_part.start, m_result.inputs, m_options.frames, m_effort);
            m_result.softlocks = std::move(found.softlocks);
            m_result.hasSearchedForAllSoftlocks = found.isWhole;
        }
        m_result.frames = m_effort.frames;
        return std::move(m_result);
    }

private:
    [[nodiscard]] bool keepGoing() const { return m_effort.keepGoing(m_effort.frames); }

    void search()
    {
        const WayFound found = searchForWay(m_problem, m_part.start, PathSearch::Death::DeadEnd, m_options.frames,
                                            m_effort, m_graph ? &*m_graph : nullptr);
        if (found.way) {
            adopt(*found.way);
        } else if (found.isProvedAbsent) {
            m_result.outcome = ReachResult::Outcome::Unreachable;
            m_result.reason = "Every state that the keys can lead to was tried.";
        }
    }

    /// Takes `way` as the answer if it gets there when it is run again from the start, in the whole level.
    void adopt(const InputTrack& way)
    {
        const InputTrack tidy =
            withoutNeedlessHops(m_problem, m_part.start, way, [this](double) { return keepGoing(); });
        if (m_whole.arrival(m_wholeStart, tidy) != tidy.size())
            return;
        m_result.outcome = ReachResult::Outcome::Reached;
        m_result.inputs = tidy;
        m_result.jumps = jumpSlacks(m_problem, m_part.start, tidy, [this](double) { return keepGoing(); });
    }

    /// A hero on the grid often has so few states that none need be merged.
    void explore()
    {
        const std::int64_t end = m_effort.frames + m_options.frames;
        if (m_problem.actor().resolver->grain == Resolver::Grain::Cell)
            explore(SearchSpace::Grain::Exact, m_effort.frames + m_options.frames / 4);
        if (!m_result.explored)
            explore(SearchSpace::Grain::Rough, end);
    }

    /// It sets out from all along the way as well, so that a hard passage which that got through does not stop it.
    void explore(SearchSpace::Grain grain, std::int64_t end)
    {
        const SearchSpace space(m_problem, grain);
        PathSearch search(m_problem, space, m_part.start, &*m_graph);
        for (const int node : search.follow(m_part.start, m_result.inputs))
            m_graph->addExit(node);
        while (!search.isExhausted() && m_effort.isWithin(end))
            m_effort.frames += search.expand();
        if (search.hasFoundWay() && m_result.outcome == ReachResult::Outcome::NotFound)
            adopt(search.way());

        m_result.visited = m_graph->visited();
        m_result.explored = search.isExhausted() && space.hasEveryKey();
        if (!m_result.explored)
            return;
        for (std::size_t pickup = 0; pickup < m_pickups.size(); ++pickup) {
            if (m_graph->hasMissed(pickup))
                m_result.missed.push_back(m_pickups[pickup]);
        }
        m_result.traps = m_graph->traps();
    }

    ReachProblem m_whole;
    const State& m_wholeStart;
    RelevantPart m_part;
    ReachProblem m_problem;
    const ReachOptions& m_options;
    Effort m_effort;
    std::vector<int> m_pickups;
    std::optional<ReachGraph> m_graph;
    ReachResult m_result;
};

/// Takes what a result says of the atlas to the rooms.
void splitByRoom(ReachResult& result, const Simulation& simulation, const Atlas& atlas)
{
    const AtlasMap& rooms = *atlas.rooms();
    const Grid visited = std::exchange(result.visited, {});
    const Grid within = std::exchange(result.within, {});
    for (int room = 0; room < atlas.project().size(); ++room) {
        if (visited.rows() > 0)
            result.rooms[room].visited = rooms.cut(visited, room);
        if (within.rows() > 0)
            result.rooms[room].within = rooms.cut(within, room);
    }
    for (const int entity : std::exchange(result.missed, {})) {
        const EntityId id = atlas.idOf(entity);
        if (const auto index = simulation.inRoom(id.room).indexOf(id))
            result.rooms[id.room].missed.push_back(*index);
    }
    for (const Cell cell : std::exchange(result.traps, {}))
        result.rooms[rooms.roomOf(cell)].traps.push_back(rooms.cellIn(rooms.roomOf(cell), cell));
    if (result.obstacle) {
        result.obstacleRoom = rooms.roomOf(rooms.map().cellAt(result.obstacle->centre()));
        result.obstacle = result.obstacle->moved(rooms.boundsOf(result.obstacleRoom).position() * -1);
    }
}

/// Whether no room adjoins one, and no rule of another leads into it.
bool isCutOff(const Atlas& atlas, int room)
{
    const RuleBook& book = atlas.level().ruleBook();
    const auto leadsIn = [&](int entity) {
        return atlas.idOf(entity).room != room
               && std::ranges::any_of(book.rulesOf(entity), [&](const RuleBook::Rule& rule) {
                      return rule.goTo && atlas.idOf(*rule.goTo).room == room;
                  });
    };
    return atlas.project().roomsNear(room).empty() && std::ranges::none_of(book.reacting(), leadsIn);
}

} // namespace

ReachResult reachDestination(const Simulation& simulation, State start, const Destination& destination,
                             const ReachOptions& options)
{
    if (!simulation.spansRooms()) {
        const auto hero = simulation.mainEntity();
        return hero && destination.target && destination.room == simulation.room()
                   ? reach(simulation, std::move(start), *hero, *destination.target, options)
                   : ReachResult();
    }
    start.frame = 0;
    start.frameWasRead = false;
    const Atlas atlas(simulation);
    ReachProblem problem{simulation, 0, Cell{}, &atlas};
    if (!destination.target) {
        problem.wishes = {.rooms = {destination.room}};
        problem.label = atlas.project()[destination.room].name;
    } else if (const auto* cell = std::get_if<Cell>(&*destination.target)) {
        problem.target = atlas.rooms()->cellOf(destination.room, *cell);
    } else {
        problem.target = problem.charted(simulation.inRoom(destination.room), std::get<int>(*destination.target));
    }
    ReachResult result = ReachSearch(problem, start, options).run();
    splitByRoom(result, simulation, atlas);
    if (result.outcome == ReachResult::Outcome::Unreachable && destination.room != start.world.level
        && destination.room != atlas.project().start && isCutOff(atlas, destination.room))
        result.reason =
            concat("No room adjoins ", atlas.project()[destination.room].name, ", and no rule sends the player there.");
    return result;
}

ReachResult reach(const Simulation& simulation, State start, int hero, const Target& target,
                  const ReachOptions& options)
{
    if (simulation.spansRooms())
        return reachDestination(simulation, std::move(start), {simulation.room(), target}, options);
    start.frame = 0;
    if (simulation.isSteppedOutside())
        return reachByRollouts({simulation, hero, target}, start, options);
    start.frameWasRead = false;
    start.world.items.resize(simulation.items().size());
    return ReachSearch({simulation, hero, target}, start, options).run();
}

} // namespace tilestep
