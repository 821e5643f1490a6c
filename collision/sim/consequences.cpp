#include "consequences.h"

#include "hazards.h"
#include "overlaps.h"
#include "reactions.h"
#include "room_margin.h"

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
    ContactPass(const Simulation& simulation, const State& before, State& state, const Mishaps& mishaps,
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
        for (int entity = 0; entity < std::ssize(m_state.entities); ++entity) {
            if (!m_state.entities[entity].isInPlay() || !actor(entity).usesResolver())
                continue;
            if (m_tellsAll) {
                reportContacts(entity);
                reportTiles(entity);
            }
            findHazard(entity);
            findPit(entity);
            findBoundaries(entity);
        }
        if (!m_state.outside) // a game has rules of its own
            m_reactions.fire();
        if (m_state.entities.size() > 1 && !(m_tellsAll && reportHits()))
            findDeadlyHits();
        m_reactions.finish();
        applyDeaths();
        return m_reactions.journeyAway();
    }

private:
    [[nodiscard]] const Simulation::Actor& actor(int entity) const { return m_simulation.actors()[entity]; }
    [[nodiscard]] bool isPlayer(int entity) const { return actor(entity).is(ControllerType::Role::Player); }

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
        for (const Side side : kSides) {
            const bool touching = m_state.entities[entity].contacts.has(side);
            if (touching != m_before.entities[entity].contacts.has(side))
                record({.kind = touching ? Event::Kind::ContactBegan : Event::Kind::ContactEnded,
                        .entity = entity,
                        .side = side});
        }
    }

    /// Reports each described tile that the entity is now in or stands on, and was not before.
    void reportTiles(int entity)
    {
        const TileMap& map = *actor(entity).map;
        const auto cellsIn = [&](const State& state) {
            Contacts feet;
            feet.set(Side::Down, state.entities[entity].contacts.has(Side::Down) && actor(entity).type->rides);
            return map.cellsUnder(withContactMargin(m_simulation.boxOf(state, entity), feet)).clippedTo(map.range());
        };
        const CellRange earlier = cellsIn(m_before);
        for (const Cell cell : cellsIn(m_state)) {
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
        if (const auto hazard =
                hazardMet(map, actor(entity), m_before.entities[entity].position, m_state.entities[entity]))
            kill({.entity = entity, .other = hazard->shape, .cell = hazard->cell, .cause = Event::Cause::Tile});
    }

    void findPit(int entity)
    {
        const Box box = m_simulation.boxOf(m_state, entity);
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
            if ((!m_tellsAll && !fatal) || (!boundary.group.empty() && boundary.group != described.group))
                continue;
            const auto outsideIn = [&](const State& state) {
                return countOutside({m_simulation.boxOf(state, entity), actor(entity).maskIn(state.entities[entity])},
                                    boundary.polygon);
            };
            const std::int64_t enough = std::max(described.graze, 1);
            const std::int64_t outside = outsideIn(m_state);
            if (outside < enough || outsideIn(m_before) >= enough)
                continue;
            if (m_tellsAll)
                record({.kind = Event::Kind::LeftBoundary, .entity = entity, .other = index, .pixels = outside});
            if (fatal)
                kill({.entity = entity, .other = index, .cause = Event::Cause::Boundary});
        }
    }

    /// The entities in play that pass a test, and what each can meet.
    struct Group {
        std::vector<int> entities;
        std::vector<Box> boxes;
    };

    template <typename IsMember>
    [[nodiscard]] Group living(IsMember isMember) const
    {
        Group group;
        for (int entity = 0; entity < std::ssize(m_state.entities); ++entity) {
            if (!isMember(entity) || !m_state.entities[entity].isInPlay())
                continue;
            if (group.entities.empty()) {
                group.entities.reserve(m_state.entities.size() - entity);
                group.boxes.reserve(m_state.entities.size() - entity);
            }
            group.entities.push_back(entity);
            group.boxes.push_back(m_meetings.reachOf(entity));
        }
        return group;
    }

    /// The fewest shared pixels that make a hit.
    [[nodiscard]] std::int64_t pixelsToHit(int target, int other) const
    {
        return m_meetings.killsByTouch(other) ? 1 : std::max(actor(target).entity->graze, 1);
    }

    /// The only hits that change the state: of each player, by the first deadly entity.
    void findDeadlyHits()
    {
        const Group deadly = living([&](int entity) { return actor(entity).entity->deadly; });
        if (deadly.entities.empty())
            return;
        const BroadPhase index(deadly.boxes);
        std::vector<int> near;
        for (int player = 0; player < std::ssize(m_state.entities); ++player) {
            if (!isPlayer(player) || !m_state.entities[player].isInPlay())
                continue;
            near.clear();
            index.collect(m_meetings.reachOf(player), near);
            int killer = INT32_MAX;
            // From the back, because a pile is collected with its first entity last.
            for (auto member = near.rbegin(); member != near.rend(); ++member) {
                const int other = deadly.entities[*member];
                if (other >= killer || other == player || (!actor(player).controller && !actor(other).controller))
                    continue;
                const auto meeting = m_meetings.between(std::min(player, other), std::max(player, other));
                if (meeting && meeting->pixels >= pixelsToHit(player, other) && !m_reactions.isStomping(player, other))
                    killer = other;
            }
            if (killer != INT32_MAX)
                kill({.entity = player, .other = killer, .cause = Event::Cause::Entity});
        }
    }

    /// Finds every hit, or returns false if there are too many to list.
    bool reportHits()
    {
        const Group all = living([](int) { return true; });
        const auto pairs =
            overlappingPairs(all.boxes, [&](int member) { return actor(all.entities[member]).controller != nullptr; });
        if (!pairs) {
            m_report->omitsHits = true;
            if (m_report->trace)
                m_report->trace->notes.push_back("Hits are not listed: " + tooManyOverlapsIn(0).cause + ".");
            return false;
        }
        for (const auto& [first, second] : *pairs) {
            const int a = all.entities[first];
            const int b = all.entities[second];
            if (const auto meeting = m_meetings.between(a, b)) {
                reportHit(a, b, *meeting);
                reportHit(b, a, {meeting->pixels, meeting->second, meeting->first});
            }
        }
        return true;
    }

    void reportHit(int target, int other, const Meetings::Meeting& meeting)
    {
        const auto& [pixels, box, otherBox] = meeting;
        const Entity& victim = *actor(target).entity;
        const Entity& attacker = *actor(other).entity;
        const std::int64_t enough = pixelsToHit(target, other);
        const bool hit = pixels >= enough;
        if (hit && attacker.deadly && isPlayer(target) && !m_reactions.isStomping(target, other))
            kill({.entity = target, .other = other, .cause = Event::Cause::Entity});

        if (m_report->trace && m_report->trace->entity == target)
            m_report->trace->encounters.push_back({other, box, otherBox, pixels, hit});
        if (!hit)
            return;
        const double share =
            static_cast<double>(pixels)
            / static_cast<double>(std::max<std::int64_t>(Silhouette(box, victim.maskOrNull()).count(), 1));
        record({.kind = Event::Kind::Hit,
                .entity = target,
                .other = other,
                .pixels = pixels,
                .damage = std::round(share * attacker.maxDamage),
                .began = m_before.frame == 0 || m_meetings.pixelsBefore(target, other) < enough});
    }

    void applyDeaths()
    {
        std::ranges::stable_sort(m_deaths, {}, &Event::entity);
        if (m_tellsAll && std::ranges::any_of(m_deaths, [this](const Event& death) { return isPlayer(death.entity); }))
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
    const State& m_before;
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

std::optional<EntityId> applyConsequences(const Simulation& simulation, const State& before, State& state,
                                          const Mishaps& mishaps, FrameReport* report)
{
    return ContactPass(simulation, before, state, mishaps, report).run(mishaps.crushes);
}

} // namespace tilestep
