#include "consequences.h"

#include "hazards.h"
#include "hits.h"
#include "reactions.h"
#include "room_margin.h"

#include <tilestep/geometry/sorting.h>
#include <tilestep/resolve/colliders.h>

#include <utility>

namespace tilestep {
namespace {

/// The one of some sides of `bounds` that `box` is wholly beyond.
std::optional<Side> sideHolding(const Box& bounds, Contacts sides, const Box& box)
{
    for (const Side side : kSides) {
        if (sides.has(side) && signOf(side) * (box.edge(opposite(side)) - bounds.edge(side)) >= 0)
            return side;
    }
    return std::nullopt;
}

class ContactPass {
public:
    ContactPass(const Simulation& simulation, const FrameStart& before, State& state, const Mishaps& mishaps,
                FrameReport* report)
        : m_simulation(simulation), m_map(simulation.level().map), m_before(before), m_state(state), m_report(report),
          m_tellsAll(report && !report->isBrief), m_meetings(simulation, before, state, mishaps.teleported),
          m_reactions(simulation, m_meetings, state, report)
    {
    }

    std::optional<EntityId> run(std::span<const Crush> crushes)
    {
        for (const Crush& crush : crushes) {
            record({.kind = Event::Kind::Crushed, .entity = crush.entity, .other = crush.platform});
            kill({.entity = crush.entity, .other = crush.platform, .cause = Event::Cause::Crushed});
        }
        for (const int entity : m_simulation.roster().movers) {
            if (!m_state.entities[entity].isInPlay())
                continue;
            if (tellsOf(entity)) {
                reportContacts(entity);
                reportTiles(entity);
            }
            findHazard(entity);
            findPit(entity);
            findBoundaries(entity);
        }
        if (!m_state.outside) // a game has rules of its own
            m_reactions.fire();
        if (m_state.entities.size() > 1)
            findHits(m_simulation, m_before, m_state, m_meetings, m_reactions, m_report, m_deaths);
        m_reactions.finish();
        applyDeaths();
        return m_reactions.journeyAway();
    }

private:
    [[nodiscard]] const Simulation::Actor& actor(int entity) const { return m_simulation.actors()[entity]; }
    [[nodiscard]] bool isPlayer(int entity) const { return actor(entity).is(ControllerType::Role::Player); }

    [[nodiscard]] bool tellsOf(int entity) const
    {
        return m_tellsAll && (!m_report->isBriefOfOthers || m_report->traceOf(entity));
    }

    void record(const Event& event)
    {
        if (m_report)
            m_report->events.push_back(event);
    }

    void kill(Event death)
    {
        death.kind = Event::Kind::Died;
        m_deaths.push_back(death);
    }

    void reportContacts(int entity)
    {
        const Contacts earlier = m_before[entity].contacts;
        for (const Side side : kSides) {
            const bool touching = m_state.entities[entity].contacts.has(side);
            if (touching != earlier.has(side))
                record({.kind = touching ? Event::Kind::ContactBegan : Event::Kind::ContactEnded,
                        .entity = entity,
                        .side = side});
        }
    }

    /// Reports each described tile that the entity is now in or stands on, and was not before.
    void reportTiles(int entity)
    {
        const TileMap& map = *actor(entity).map;
        if (map.tiles().empty())
            return;
        const auto cellsOf = [&](const Box& box, Contacts contacts) {
            Contacts feet;
            feet.set(Side::Down, contacts.has(Side::Down) && actor(entity).type->rides);
            return map.cellsUnder(withContactMargin(box, feet)).clippedTo(map.range());
        };
        const CellRange earlier = cellsOf(m_before[entity].box, m_before[entity].contacts);
        for (const Cell cell : cellsOf(m_simulation.boxOf(m_state, entity), m_state.entities[entity].contacts)) {
            const Tile* tile = earlier.contains(cell) ? nullptr : map.tileAt(cell);
            if (tile && (!tile->name.empty() || !tile->sound.empty() || !tile->properties.empty() || tile->deadly))
                record({.kind = Event::Kind::EnteredTile, .entity = entity, .cell = cell});
        }
    }

    void findHazard(int entity)
    {
        const TileMap& map = *actor(entity).map;
        const bool hasHazards = m_simulation.hasDeadlyTiles() || map.hasCollisionShapes(CollisionShape::Role::Deadly);
        if (!hasHazards || !isPlayer(entity))
            return;
        if (const auto hazard = hazardMet(map, actor(entity), m_before.positionOf(entity), m_state.entities[entity]))
            kill({.entity = entity, .other = hazard->shape, .cell = hazard->cell, .cause = Event::Cause::Tile});
    }

    void findPit(int entity)
    {
        const Box box = m_simulation.boxOf(m_state, entity);
        if (overlaps(box, m_map.bounds())) [[likely]]
            return;
        // One who sees into other rooms can leave by a neighbour's pit as well.
        const bool seesBeyond = actor(entity).map != &m_map;
        const auto side = seesBeyond && actor(entity).resolver->knowsShapes
                              ? sideHolding(m_map.bounds(), Contacts::all(), box)
                              : pitHolding(m_map, box);
        if (side && !(seesBeyond && roomBeyond(*m_simulation.project(), m_simulation.room(), box.centre())))
            kill({.entity = entity, .side = *side, .cause = Event::Cause::Pit});
    }

    void findBoundaries(int entity)
    {
        const Entity& described = *actor(entity).entity;
        const auto& boundaries = *m_simulation.level().boundaries;
        for (int index = 0; index < std::ssize(boundaries); ++index) {
            const Boundary& boundary = boundaries[index];
            const bool fatal = boundary.deadly && isPlayer(entity);
            if ((!tellsOf(entity) && !fatal) || (!boundary.group.empty() && boundary.group != described.group))
                continue;
            const std::int64_t enough = std::max(described.graze, 1);
            const std::int64_t outside =
                countOutside({m_simulation.boxOf(m_state, entity), actor(entity).maskIn(m_state.entities[entity])},
                             boundary.polygon);
            if (outside < enough
                || countOutside({m_before[entity].box, m_before[entity].mask}, boundary.polygon) >= enough)
                continue;
            if (tellsOf(entity))
                record({.kind = Event::Kind::LeftBoundary, .entity = entity, .other = index, .pixels = outside});
            if (fatal)
                kill({.entity = entity, .other = index, .cause = Event::Cause::Boundary});
        }
    }

    void applyDeaths()
    {
        if (m_deaths.empty())
            return;
        stableSortBy(m_deaths, &Event::entity);
        if (!kCompact && m_tellsAll
            && std::ranges::any_of(m_deaths, [this](const Event& death) { return isPlayer(death.entity); }))
            ++m_report->beforeRespawn.emplace(m_state).frame;
        int last = -1;
        for (const Event& death : m_deaths) {
            if (std::exchange(last, death.entity) == death.entity)
                continue;
            record(death);
            EntityState& state = m_state.entities[death.entity];
            if (isPlayer(death.entity))
                m_reactions.respawn(death.entity);
            else
                state = {.position = state.position, .alive = false};
        }
    }

    const Simulation& m_simulation;
    const TileMap& m_map;
    const FrameStart& m_before;
    State& m_state;
    FrameReport* m_report;
    bool m_tellsAll;
    Meetings m_meetings;
    ReactionPass m_reactions;
    std::vector<Event> m_deaths;
};

} // namespace

std::optional<Side> pitHolding(const TileMap& map, const Box& box)
{
    return sideHolding(map.bounds(), map.pits(), box);
}

std::optional<EntityId> applyConsequences(const Simulation& simulation, const FrameStart& before, State& state,
                                          const Mishaps& mishaps, FrameReport* report)
{
    return ContactPass(simulation, before, state, mishaps, report).run(mishaps.crushes);
}

} // namespace tilestep
