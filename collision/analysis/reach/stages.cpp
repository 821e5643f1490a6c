#include "stages.h"

#include "proof/proof.h"

#include <tilestep/sim/rule_book.h>

#include <deque>

namespace tilestep {

Stages::Stages(const ReachProblem& problem) : m_problem(problem), m_mostUseful(problem.chart().items().size())
{
    const RuleBook& book = problem.chart().ruleBook();
    std::set<int> milestones;
    for (const int entity : book.reacting()) {
        for (const RuleBook::Rule& rule : book.rulesOf(entity)) {
            for (const auto [item, count] : rule.need)
                m_mostUseful[item] += std::min(count, limits::kItemCount - m_mostUseful[item]);
            milestones.insert(rule.toggle.begin(), rule.toggle.end());
            // A stomped enemy and a crumbled platform are not.
            const bool isDoor =
                problem.chart().actors()[entity].solid && rule.written->after == 0 && rule.written->from != Side::Up;
            if (rule.written->remove && rule.written->back == 0
                && (isDoor || !rule.give.empty() || !rule.spend.empty() || !rule.toggle.empty()))
                milestones.insert(entity);
        }
    }
    m_milestones.assign(milestones.begin(), milestones.end());
}

std::uint64_t Stages::stageOf(const State& state) const
{
    std::uint64_t key = 0;
    for (std::size_t item = 0; item < state.world.items.size(); ++item)
        mixInto(key, 1.0 + std::min(state.world.items[item], m_mostUseful[item]));
    if (m_problem.spansRooms()) {
        // A sum does not depend on which of them are in the hero's room.
        const auto add = [&](EntityId id) {
            std::uint64_t own = 0;
            if (const int entity = m_problem.atlas->indexOf(id); std::ranges::binary_search(m_milestones, entity))
                mixInto(own, 1 + entity);
            key += own;
        };
        std::ranges::for_each(state.world.elsewhere.flipped, add);
        const std::vector<Simulation::Actor>& actors = m_problem.roomOf(state).actors();
        for (std::size_t entity = 0; entity < actors.size(); ++entity) {
            if (state.entities[entity].present != actors[entity].entity->present)
                add(actors[entity].id);
        }
    } else {
        for (const int entity : m_milestones)
            mixInto(key, state.entities[entity].present ? 1 : 2);
    }
    for (const WorldState::Tuning tuning : state.world.tunings)
        mixInto(key, 1 + tuning.change);
    return key;
}

bool Stages::isWorthTouching(int entity, const State& state) const
{
    const Simulation& simulation = m_problem.chart();
    const auto isHeld = [&](RuleBook::Count need) { return state.world.items[need.item] >= need.count; };
    const std::span rules = simulation.ruleBook().rulesOf(entity);
    const auto rule =
        std::ranges::find_if(rules, [&](const RuleBook::Rule& one) { return std::ranges::all_of(one.need, isHeld); });
    if (!state.entities[entity].isInPlay() || rule == rules.end())
        return false;
    const auto isLacking = [&](RuleBook::Count given) {
        return state.world.items[given.item] < m_mostUseful[given.item];
    };
    const auto isUntoggled = [&](int other) {
        return state.entities[other].present == simulation.actors()[other].entity->present;
    };
    const auto isUnset = [&](int change) {
        return std::ranges::count(state.world.tunings, change, &WorldState::Tuning::change) == 0;
    };
    return std::ranges::any_of(rule->give, isLacking) || std::ranges::any_of(rule->toggle, isUntoggled)
           || std::ranges::any_of(rule->changes, isUnset)
           || (rule->written->remove && std::ranges::binary_search(m_milestones, entity));
}

/// The rims of those that adjoin another room, and the places in them that rules send the hero to.
std::vector<Cell> Stages::waysInto(const std::set<int>& rooms) const
{
    const Atlas& atlas = *m_problem.atlas;
    const TileMap& map = m_problem.map();
    const auto isOther = [&](int room) { return !rooms.contains(room); };
    std::vector<Cell> cells;
    for (const int room : rooms) {
        const CellRange all = map.cellsUnder(atlas.rooms()->boundsOf(room));
        const CellRange inner = all.grown(-1);
        for (const Cell cell : std::ranges::any_of(atlas.rooms()->neighboursOf(room), isOther) ? all : CellRange{}) {
            if (!inner.contains(cell) && (!map.isSolid(cell) || map.isSpecial(cell)))
                cells.push_back(cell);
        }
    }
    for (const int entity : atlas.level().ruleBook().reacting()) {
        for (const RuleBook::Rule& rule : atlas.level().ruleBook().rulesOf(entity)) {
            if (rule.goTo && isOther(atlas.idOf(entity).room) && !isOther(atlas.idOf(*rule.goTo).room))
                cells.push_back(map.cellAt(atlas.level().actors()[*rule.goTo].entity->box.centre()));
        }
    }
    return cells;
}

std::vector<Cell> Stages::aimsIn(const State& state) const
{
    const Simulation& simulation = m_problem.chart();
    const auto cellOf = [&](int entity) { return m_problem.map().cellAt(simulation.boxOf(state, entity).centre()); };
    const auto* cell = std::get_if<Cell>(&m_problem.target);
    const std::optional<Wishes>& wishes = m_problem.wishes;
    std::vector<Cell> aims =
        wishes ? waysInto(wishes->rooms) : std::vector{cell ? *cell : cellOf(std::get<int>(m_problem.target))};
    const auto needsNothing = [](const RuleBook::Rule& rule) { return rule.need.empty(); };
    for (const int entity : simulation.ruleBook().reacting()) {
        if (isWorthTouching(entity, state)
            || (wishes && wishes->firings.contains(entity) && state.entities[entity].isInPlay()
                && std::ranges::any_of(simulation.ruleBook().rulesOf(entity), needsNothing)))
            aims.push_back(cellOf(entity));
    }
    return aims;
}

std::optional<Grid> Stages::closerDistancesIn(const State& played) const
{
    const RuleBook& book = m_problem.chart().ruleBook();
    const auto opensUp = [](const RuleBook::Rule& rule) {
        return !rule.give.empty() || !rule.changes.empty() || !rule.toggle.empty();
    };
    std::set<int> keys;
    std::ranges::copy_if(book.reacting(), std::inserter(keys, keys.end()),
                         [&](int entity) { return std::ranges::any_of(book.rulesOf(entity), opensUp); });
    const auto bounds = boundsOfPlay(m_problem, played, keys);
    Grid distances = bounds ? distancesIn(played, &bounds->within) : Grid();
    return distances.at(m_problem.map().cellAt(m_problem.boxIn(played).centre())) > 0 ? std::optional(distances)
                                                                                      : std::nullopt;
}

Grid Stages::distancesIn(const State& played, const Grid* within) const
{
    const State state = m_problem.charted(played);
    constexpr std::int64_t kMostCells = 1 << 20;
    const Simulation& simulation = m_problem.chart();
    const TileMap& map = m_problem.map();
    const auto cellOf = [&](int entity) { return map.cellAt(simulation.boxOf(state, entity).centre()); };
    std::deque<std::pair<Cell, int>> pending;
    for (const Cell aim : aimsIn(state))
        pending.emplace_back(aim, 1);
    std::multimap<Cell, Cell> entrances; // by where they lead
    for (const int entity : simulation.ruleBook().reacting()) {
        for (const RuleBook::Rule& rule : simulation.ruleBook().rulesOf(entity)) {
            if (rule.goTo)
                entrances.emplace(cellOf(*rule.goTo), cellOf(entity));
        }
    }
    std::set<Cell> doors;
    for (const int entity : m_milestones) {
        const bool isShut = simulation.actors()[entity].solid && !simulation.actors()[entity].entity->oneWay
                            && state.entities[entity].isInPlay();
        for (const Cell under :
             isShut ? map.cellsUnder(simulation.boxOf(state, entity)).clippedTo(map.range()) : CellRange{})
            doors.insert(under);
    }

    Grid distances(map.cols(), map.rows());
    const Cell hero = map.cellAt(m_problem.boxIn(played).centre());
    for (std::int64_t measured = 0; !pending.empty() && measured < kMostCells; pending.pop_front()) {
        const auto [here, distance] = pending.front();
        constexpr int kCellsBeyondTheHero = 160;
        if (m_problem.atlas && distances.at(hero) > 0 && distance > distances.at(hero) + kCellsBeyondTheHero)
            break;
        if (!distances.contains(here) || distances.at(here) != 0
            || (distance > 1
                && ((map.isSolid(here) && !map.isSpecial(here)) || doors.contains(here)
                    || (within && within->at(here) == 0))))
            continue;
        distances.set(here, distance);
        ++measured;
        for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}})
            pending.emplace_back(here + step, distance + 1);
        for (auto [entrance, end] = entrances.equal_range(here); entrance != end; ++entrance)
            pending.emplace_back(entrance->second, distance + 1);
    }
    return distances;
}

} // namespace tilestep
