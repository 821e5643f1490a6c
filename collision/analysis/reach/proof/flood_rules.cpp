// The part of Flood that follows rules and deaths.

#include "flood.h"

#include <tilestep/sim/reactions.h>

namespace tilestep {

void Flood::begin()
{
    const EntityState& hero = m_start.entities[m_problem.hero];
    EntityState fresh = m_problem.simulation.startOf(m_problem.hero);
    fresh.position = hero.position;
    m_fastestLaunch = {std::abs(hero.velocity.x) + std::abs(hero.boost.x),
                       std::abs(hero.velocity.y) + std::abs(hero.boost.y)};
    m_respawns = {m_start.world.checkpoint};
    takeStock();

    bool isInCrate = false;
    for (int entity = 0; entity < std::ssize(m_start.entities); ++entity)
        isInCrate =
            isInCrate
            || (m_problem.simulation.actors()[entity].isCrate()
                && overlaps(m_problem.boxIn(m_start).grown(-1e-7), m_problem.simulation.boxOf(m_start, entity)));
    // One who has moved may have a jump left.
    arrive(hero.position, hero == fresh ? 0 : std::max(m_abilities.best().jumpSpeed, -hero.velocity.y), isInCrate);
}

/// Works out the hero's speeds from what it may have had so far.
void Flood::takeStock()
{
    const Mobility& best = m_abilities.best();
    const TileMap& map = m_problem.map();
    const double lift = m_entities.liftSpeed;
    const double dt = 1 / m_problem.simulation.fps();
    double belt = 0;
    for (const auto& [id, tile] : map.tiles())
        belt = std::max(belt, tile.conveyor.length());

    m_fastestRise = std::max(best.jumpSpeed + (best.isBoostedByLifts ? lift : 0), m_fastestLaunch.y);
    m_speed = std::max((best.speed + std::max(m_fastestLaunch.x, best.isBoostedByLifts ? lift : 0)) * dt, 1e-9);
    const double vertical =
        best.gravity ? std::max(m_fastestRise, m_abilities.fastestFall()) : best.speed + m_fastestLaunch.y + belt;
    m_stride = {m_speed + (belt + lift) * dt + best.nudge, (vertical + lift) * dt + (best.gravity ? 0 : best.nudge)};
    for (Abilities::Flight& flight : m_flights)
        flight = m_abilities.flightAt(flight.speed);
    for (const Mark& mark : m_marks)
        lookAgain(mark.region);
    for (Place& place : m_places)
        place.isStale = true;
}

void Flood::lookAgain(int region)
{
    if (m_placeOfRegion[region] < 0 || m_places[m_placeOfRegion[region]].isStale)
        return;
    Place& place = m_places[m_placeOfRegion[region]];
    place.isStale = true;
    for (int index = place.firstMark; index >= 0; index = m_marks[index].next)
        m_open.emplace(0, index);
}

void Flood::arrive(Vec2 position, double speed, bool mayBeInCrate)
{
    const auto region = m_grid.holding(position);
    m_isUnknown = m_isUnknown || !region;
    if (!region)
        return;
    takeOff(*region, position.y, speed, m_stride.y);
    if (mayBeInCrate || m_survey.mayOverlapSolid(position))
        pushOut(*region);
}

/// -1 is the hero's start.
void Flood::sendTo(int entity, double speed)
{
    const bool hasCrates = m_problem.simulation.hasCrates();
    if (entity < 0 || (m_problem.atlas && entity == m_problem.hero))
        return arrive(m_problem.actor().entity->box.position(), speed, hasCrates);
    m_isUnknown = m_isUnknown || m_problem.simulation.actors()[entity].controller;
    State state = m_start;
    for (const bool isPresent : {false, true}) {
        state.entities[entity].present = isPresent;
        if (isPresent ? m_outlook.mayBePresent(entity) : m_outlook.mayBeAbsent(entity))
            arrive(arrivalAt(m_problem.simulation, state, m_problem.hero, entity), speed, hasCrates);
    }
}

/// Returns whether there is more to spread.
bool Flood::followRules()
{
    const std::size_t firedBefore = m_fired.size();
    for (const int entity : touched()) {
        for (const RuleBook::Rule& rule : m_problem.simulation.ruleBook().rulesOf(entity)) {
            if (m_assumptions.unused.contains(&rule) || !m_outlook.mayApply(entity, rule))
                continue;
            if (m_fired.insert(&rule).second)
                fire(entity, rule);
            moveBy(entity, rule);
        }
        --m_workLeft;
    }
    for (const int place : m_mayDie ? m_respawns : std::set<int>())
        sendTo(place, 0);
    return !m_open.empty() || m_fired.size() > firedBefore;
}

void Flood::fire(int entity, const RuleBook::Rule& rule)
{
    const std::vector<int> changed = m_outlook.fire(entity, rule);
    for (const EntityRanges::Range& range :
         changed.empty() ? std::span<const EntityRanges::Range>() : m_entities.ranges) {
        const Simulation::Actor& actor = m_problem.simulation.actors()[range.entity];
        if ((actor.solid || actor.entity->deadly) && std::ranges::count(changed, range.entity) > 0)
            std::ranges::for_each(m_grid.around(range.area.grown(2 + m_stride.length())),
                                  [this](int region) { lookAgain(region); });
    }
    if (rule.written->checkpoint)
        m_respawns.insert(entity);

    const std::size_t changesBefore = m_changes.size();
    for (const int change : rule.changes) {
        if (m_problem.simulation.ruleBook().suits(change, *m_problem.actor().type))
            m_changes.insert(change);
    }
    const Launch& launch = rule.written->launch;
    const Vec2 fastest{std::max(m_fastestLaunch.x, std::abs(launch.x.value_or(0))),
                       std::max(m_fastestLaunch.y, std::abs(launch.y.value_or(0)))};
    if (std::exchange(m_fastestLaunch, fastest) == fastest && m_changes.size() == changesBefore)
        return;
    const auto abilities = Abilities::of(m_problem, m_start, m_changes);
    m_isUnknown = m_isUnknown || !abilities;
    m_abilities = abilities.value_or(m_abilities);
    takeStock();
}

void Flood::moveBy(int entity, const RuleBook::Rule& rule)
{
    if (rule.goTo)
        sendTo(*rule.goTo, m_fastestRise);
    if (const auto speed = rule.written->launch.y) {
        for (const auto& [region, top] : m_touches.at(entity))
            takeOff(region, top, std::max(-*speed, 0.0), m_stride.y);
        m_workLeft -= std::ssize(m_touches.at(entity));
    }
}

} // namespace tilestep
