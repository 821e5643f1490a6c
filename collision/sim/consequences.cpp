#include "consequences.h"

#include "hazards.h"
#include "overlaps.h"

#include <tilestep/resolve/colliders.h>

#include <utility>

namespace tilestep {
namespace {

class ContactPass {
public:
    ContactPass(const Simulation& simulation, const State& before, State& state, FrameReport* report)
        : m_simulation(simulation), m_map(simulation.level().map), m_before(before), m_state(state), m_report(report)
    {
    }

    void run(std::span<const Crush> crushes)
    {
        for (const Crush& crush : crushes) {
            record({.kind = Event::Kind::Crushed, .entity = crush.entity, .other = crush.platform});
            kill({.entity = crush.entity, .other = crush.platform, .cause = Event::Cause::Crushed});
        }
        for (int entity = 0; entity < std::ssize(m_state.entities); ++entity) {
            if (!m_state.entities[entity].alive || !actor(entity).usesResolver())
                continue;
            if (m_report) {
                reportContacts(entity);
                reportTiles(entity);
            }
            findHazard(entity);
            findPit(entity);
            findBoundaries(entity);
        }
        if (m_state.entities.size() > 1 && !(m_report && reportHits()))
            findDeadlyHits();
        applyDeaths();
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
        const auto cellsIn = [&](const State& state) {
            Contacts feet;
            feet.set(Side::Down, state.entities[entity].contacts.has(Side::Down) && actor(entity).type->rides);
            return m_map.cellsUnder(withContactMargin(m_simulation.boxOf(state, entity), feet))
                .clippedTo(m_map.range());
        };
        const CellRange earlier = cellsIn(m_before);
        for (const Cell cell : cellsIn(m_state)) {
            const Tile* tile = earlier.contains(cell) ? nullptr : m_map.tileAt(cell);
            if (tile && (!tile->name.empty() || !tile->sound.empty() || !tile->properties.empty() || tile->deadly))
                record({.kind = Event::Kind::EnteredTile, .entity = entity, .cell = cell});
        }
    }

    void findHazard(int entity)
    {
        const bool hasHazards = m_simulation.hasDeadlyTiles() || m_map.hasCollisionShapes(CollisionShape::Role::Deadly);
        if (!hasHazards || !isPlayer(entity))
            return;
        if (const auto hazard =
                hazardMet(m_map, actor(entity), m_before.entities[entity].position, m_state.entities[entity]))
            kill({.entity = entity, .other = hazard->shape, .cell = hazard->cell, .cause = Event::Cause::Tile});
    }

    void findPit(int entity)
    {
        if (const auto side = pitHolding(m_map, m_simulation.boxOf(m_state, entity)))
            kill({.entity = entity, .side = *side, .cause = Event::Cause::Pit});
    }

    void findBoundaries(int entity)
    {
        const Entity& described = *actor(entity).entity;
        const auto& boundaries = *m_simulation.level().boundaries;
        for (int index = 0; index < std::ssize(boundaries); ++index) {
            const Boundary& boundary = boundaries[index];
            const bool fatal = boundary.deadly && isPlayer(entity);
            if ((!m_report && !fatal) || (!boundary.group.empty() && boundary.group != described.group))
                continue;
            const auto outsideIn = [&](const State& state) {
                return countOutside({m_simulation.boxOf(state, entity), described.maskOrNull()}, boundary.polygon);
            };
            const std::int64_t enough = std::max(described.graze, 1);
            const std::int64_t outside = outsideIn(m_state);
            if (outside < enough || outsideIn(m_before) >= enough)
                continue;
            record({.kind = Event::Kind::LeftBoundary, .entity = entity, .other = index, .pixels = outside});
            if (fatal)
                kill({.entity = entity, .other = index, .cause = Event::Cause::Boundary});
        }
    }

    /// Nothing gets inside a solid entity, so a deadly one kills by touch.
    [[nodiscard]] bool killsByTouch(int entity) const { return actor(entity).solid && actor(entity).entity->deadly; }

    /// A box around all that can meet the entity. Whole pixels can touch from up to two pixels apart.
    [[nodiscard]] Box reachOf(const State& state, int entity) const
    {
        const Box box = m_simulation.boxOf(state, entity);
        return killsByTouch(entity) ? box.grown(2) : box;
    }

    /// Whether an entity is as close to a solid one as its resolver lets it come.
    [[nodiscard]] bool isAgainst(const State& state, int entity, int solid) const
    {
        const Box box = m_simulation.boxOf(state, entity);
        const Box block = m_simulation.boxOf(state, solid);
        if (actor(entity).resolver->grain != Resolver::Grain::Pixel)
            return overlaps(box, block.grown(kSkin));
        const Silhouette silhouette(box, actor(entity).entity->maskOrNull());
        return silhouette.countIn(Silhouette(block, nullptr).bounds().grown(1)) > 0;
    }

    /// Boxes first, then masks. Two plain boxes that overlap at all share at least a pixel.
    [[nodiscard]] std::optional<std::int64_t> sharedPixels(const State& state, int a, int b) const
    {
        const Box boxA = m_simulation.boxOf(state, a);
        const Box boxB = m_simulation.boxOf(state, b);
        const Box common = intersection(boxA, boxB);
        const bool touched = (killsByTouch(a) && isAgainst(state, b, a)) || (killsByTouch(b) && isAgainst(state, a, b));
        if (!touched && std::min(common.w, common.h) <= slackFor(boxA))
            return std::nullopt;

        const Entity& first = *actor(a).entity;
        const Entity& second = *actor(b).entity;
        const std::int64_t count = Silhouette(boxA, first.maskOrNull()).countOn({boxB, second.maskOrNull()});
        return touched || (!first.mask && !second.mask) ? std::max<std::int64_t>(count, 1) : count;
    }

    /// The living entities that pass a test, and what each can meet.
    struct Group {
        std::vector<int> entities;
        std::vector<Box> boxes;
    };

    template <typename IsMember>
    [[nodiscard]] Group living(IsMember isMember) const
    {
        Group group;
        for (int entity = 0; entity < std::ssize(m_state.entities); ++entity) {
            if (!isMember(entity) || !m_state.entities[entity].alive)
                continue;
            if (group.entities.empty()) {
                group.entities.reserve(m_state.entities.size() - entity);
                group.boxes.reserve(m_state.entities.size() - entity);
            }
            group.entities.push_back(entity);
            group.boxes.push_back(reachOf(m_state, entity));
        }
        return group;
    }

    /// The fewest shared pixels that make a hit.
    [[nodiscard]] std::int64_t pixelsToHit(int target, int other) const
    {
        return killsByTouch(other) ? 1 : std::max(actor(target).entity->graze, 1);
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
            if (!isPlayer(player) || !m_state.entities[player].alive)
                continue;
            near.clear();
            index.collect(reachOf(m_state, player), near);
            int killer = INT32_MAX;
            // From the back, because a pile is collected with its first entity last.
            for (auto member = near.rbegin(); member != near.rend(); ++member) {
                const int other = deadly.entities[*member];
                if (other < killer && other != player && (actor(player).controller || actor(other).controller)
                    && sharedPixels(m_state, std::min(player, other), std::max(player, other))
                           >= pixelsToHit(player, other))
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
            if (const auto pixels = sharedPixels(m_state, a, b)) {
                reportHit(a, b, *pixels);
                reportHit(b, a, *pixels);
            }
        }
        return true;
    }

    void reportHit(int target, int other, std::int64_t pixels)
    {
        const Entity& victim = *actor(target).entity;
        const Entity& attacker = *actor(other).entity;
        const std::int64_t enough = pixelsToHit(target, other);
        const bool hit = pixels >= enough;
        if (hit && attacker.deadly && isPlayer(target))
            kill({.entity = target, .other = other, .cause = Event::Cause::Entity});

        const Box box = m_simulation.boxOf(m_state, target);
        if (m_report->trace && m_report->trace->entity == target)
            m_report->trace->encounters.push_back({other, box, m_simulation.boxOf(m_state, other), pixels, hit});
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
                .began = m_before.frame == 0 || sharedPixels(m_before, target, other).value_or(0) < enough});
    }

    void applyDeaths()
    {
        std::ranges::stable_sort(m_deaths, {}, &Event::entity);
        int last = -1;
        for (const Event& death : m_deaths) {
            if (std::exchange(last, death.entity) == death.entity)
                continue;
            record(death);
            EntityState& state = m_state.entities[death.entity];
            state = isPlayer(death.entity) ? m_simulation.startOf(death.entity)
                                           : EntityState{.position = state.position, .alive = false};
        }
    }

    const Simulation& m_simulation;
    const TileMap& m_map;
    const State& m_before;
    State& m_state;
    FrameReport* m_report;
    std::vector<Event> m_deaths;
};

} // namespace

std::optional<Side> pitHolding(const TileMap& map, const Box& box)
{
    for (const Side side : kSides) {
        if (map.pits().has(side) && signOf(side) * (box.edge(opposite(side)) - map.bounds().edge(side)) >= 0)
            return side;
    }
    return std::nullopt;
}

void applyConsequences(const Simulation& simulation, const State& before, State& state, std::span<const Crush> crushes,
                       FrameReport* report)
{
    ContactPass(simulation, before, state, report).run(crushes);
}

} // namespace tilestep
