#include "motion.h"

#include <tilestep/resolve/colliders.h>
#include <tilestep/world/wall_lookup.h>

#include <utility>

namespace tilestep {
namespace {

/// A harmful thing that is not solid itself goes into a solid player, or it could never hit one.
bool runsInto(const Simulation::Actor& mover, const Simulation::Actor& solid)
{
    return solid.is(ControllerType::Role::Player) && !mover.solid
           && (mover.entity->deadly || mover.entity->maxDamage > 0);
}

} // namespace

/// What a controller holds while it advances its entity.
class Motion::EntityBody final : public SourceBody {
public:
    EntityBody(Motion& motion, int index)
        : SourceBody(motion.m_map, *motion.m_simulation.actors()[index].entity, motion.m_state.entities[index],
                     1 / motion.m_simulation.fps()),
          m_motion(motion), m_index(index)
    {
    }

    Contacts move(Vec2 delta, Stance stance) override { return moveAs(nullptr, delta, stance); }

    Contacts moveAs(const Outcome* outcome, Vec2 delta, Stance stance) override
    {
        if (state.velocity = limits::clamped(state.velocity); !m_motion.m_simulation.actors()[m_index].usesResolver()) {
            m_motion.movePlatform(m_index, delta);
            return {};
        }
        const Resolution resolution = m_motion.resolve(
            {.entity = m_index, .box = box(), .delta = delta, .stance = stance, .outcome = outcome}, true);
        m_motion.place(m_index, resolution.box.position());
        state.contacts = resolution.contacts;
        state.grip = resolution.grip;
        state.groundPixels = floorToInt(static_cast<double>(resolution.groundPixels));
        state.wallPixels = floorToInt(static_cast<double>(resolution.wallPixels));
        return resolution.contacts;
    }

    [[nodiscard]] Resolution tryMove(const Box& from, Vec2 delta, Stance stance) const override
    {
        return m_motion.resolve({m_index, from, delta, stance}, false);
    }

    [[nodiscard]] std::vector<Box> obstaclesWithin(double distance) const override
    {
        if (!m_motion.m_solids)
            return {};
        const Box area = box().grown(distance);
        m_motion.findObstacles(
            {m_index, area},
            {.box = area, .options = m_motion.m_simulation.actors()[m_index].options, .mask = entity.maskOrNull()});
        return m_motion.m_obstacles;
    }

    void note(std::string_view sentence) override
    {
        if (m_motion.m_trace && m_motion.m_trace->entity == m_index)
            m_motion.m_trace->notes.emplace_back(sentence);
    }

    [[nodiscard]] int frame() const override
    {
        m_motion.m_state.frameWasRead = true;
        return m_motion.m_state.frame;
    }

private:
    Motion& m_motion;
    int m_index;
};

Motion::Motion(const Simulation& simulation, State& state, FrameReport* report)
    : m_simulation(simulation), m_map(simulation.level().map), m_state(state), m_report(report),
      m_trace(report && report->trace ? &*report->trace : nullptr)
{
    const auto& actors = simulation.actors();
    if (std::ranges::none_of(actors, &Simulation::Actor::solid))
        return;
    m_solids.emplace(simulation, state, [](const Simulation::Actor& actor) { return actor.solid; });
    if (std::ranges::any_of(
            actors, [](const auto& actor) { return actor.solid && actor.is(ControllerType::Role::Platform); })) {
        m_passengers.emplace(simulation, state, [](const Simulation::Actor& actor) { return actor.usesResolver(); });
        m_pushes.resize(actors.size());
    }
}

void Motion::run(const Input& input)
{
    for (const bool platforms : {true, false}) {
        for (int index = 0; index < std::ssize(m_state.entities); ++index) {
            const Simulation::Actor& actor = m_simulation.actors()[index];
            if (!actor.controller || actor.is(ControllerType::Role::Platform) != platforms
                || !m_state.entities[index].alive || (m_passengers && m_pushes[index].crushed))
                continue;
            // A crowd's states push the map out of the processor's cache between one frame and the next.
            if (const std::size_t soon = index + 8; soon < m_state.entities.size())
                WallLookup(m_map).prefetch(m_state.entities[soon].position);
            EntityBody body(*this, index);
            actor.controller->advance(body, actor.is(ControllerType::Role::Player) ? input : Input{});
            if (actor.solid)
                m_solids->moved(index);
        }
    }
}

void Motion::findObstacles(const MoveRequest& request, const Move& move)
{
    // Slopes, slanted walls, steps and a push-out can each take the box beyond what its displacement sweeps.
    const Simulation::Actor& actor = m_simulation.actors()[request.entity];
    const double climb = std::abs(move.delta.x) * steepestGround(m_map, move.options);
    const double slide = m_map.hasCollisionShapes() ? std::abs(move.delta.y) : 0;
    const Box reach = hull(move.box, actor.resolver->footprint(m_map, move.box, move.mask))
                          .swept(move.delta)
                          .grown(climb + slide + move.options.stepUp
                                 + std::max({move.box.w, move.box.h, m_map.tileSize().x, m_map.tileSize().y}));
    m_solids->findNear(reach, m_neighbours);
    std::erase_if(m_neighbours, [&](int other) {
        return other == request.entity || other == request.platform || runsInto(actor, m_simulation.actors()[other]);
    });
    m_obstacles.clear();
    for (const int other : m_neighbours)
        m_obstacles.push_back(m_simulation.boxOf(m_state, other));
}

Resolution Motion::resolve(const MoveRequest& request, bool forReal)
{
    const Simulation::Actor& actor = m_simulation.actors()[request.entity];
    Move move{.box = request.box,
              .delta = limits::clamped(request.delta),
              .options = actor.options,
              .mask = actor.entity->maskOrNull(),
              .group = actor.entity->group};
    move.options.grounded = move.options.grounded || request.stance.grounded;
    move.options.dropThrough = move.options.dropThrough || request.stance.dropThrough;
    move.options.holdFlush = true;

    if (m_solids) {
        findObstacles(request, move);
        move.obstacles = m_obstacles;
    }

    const SourceBody::Outcome& outcome = request.outcome ? *request.outcome : actor.resolver->resolve;
    const auto reported = [&](const Resolution& resolution) {
        if (forReal && m_report && m_report->onMove) {
            m_report->movePurpose = request.purpose;
            m_report->onMove(request.entity, move, resolution);
        }
        return resolution;
    };
    if (!forReal || !m_trace || m_trace->entity != request.entity)
        return reported(outcome(m_map, move, {}));
    TracedMove record{.purpose = request.purpose,
                      .platform = request.platform,
                      .from = move.box,
                      .delta = move.delta,
                      .obstacles = m_neighbours};
    record.resolution = outcome(m_map, move, record.trace);
    return reported(m_trace->moves.emplace_back(std::move(record)).resolution);
}

void Motion::place(int entity, Vec2 position)
{
    m_state.entities[entity].position = limits::clamped(position);
    if (m_simulation.actors()[entity].solid)
        m_solids->moved(entity);
    if (m_passengers)
        m_passengers->moved(entity);
}

void Motion::movePlatform(int platform, Vec2 delta)
{
    for (const Axis axis : kAxes) {
        if (delta[axis] == 0)
            continue;
        const Box from = m_simulation.boxOf(m_state, platform);
        const Box to = from.moved(axis, delta[axis]);
        place(platform, to.position());
        if (!m_simulation.actors()[platform].solid)
            continue;

        // A resolver that rounds to cells may take each of the two boxes to reach a tile further than it does.
        std::vector<int> passengers;
        m_passengers->findNear(hull(from, to).grown(1 + 2 * std::max(m_map.tileSize().x, m_map.tileSize().y)),
                               passengers);
        // Those furthest ahead go first, so that a stack of solid riders makes way for itself.
        std::ranges::stable_sort(passengers, {},
                                 [&](int entity) { return -delta[axis] * m_state.entities[entity].position[axis]; });
        for (const int entity : passengers)
            pushOrCarry(platform, entity, from, to, axis);
    }
}

/// Pushes an entity that is in a platform's way, or carries one that stands on it.
void Motion::pushOrCarry(int platform, int entity, const Box& from, const Box& to, Axis axis)
{
    constexpr double kTouching = 1e-6;
    const Simulation::Actor& actor = m_simulation.actors()[entity];
    const Box box = m_simulation.boxOf(m_state, entity);
    const Box body = actor.resolver->footprint(m_map, box, actor.entity->maskOrNull());
    const Box before = actor.resolver->footprint(m_map, from);
    const Box after = actor.resolver->footprint(m_map, to);
    const Side side = leadingSide(axis, to.low(axis) - from.low(axis));
    const double travel = signOf(side) * (after.edge(side) - before.edge(side));

    const bool standsOnIt = m_state.entities[entity].contacts.has(Side::Down) && body.y < before.y
                            && intersection(body, before).w > kTouching && body.bottom() >= before.y - kTouching;
    const double depth = signOf(side) * (after.edge(side) - body.edge(opposite(side)));
    const bool ahead = signOf(side) * (body.centre()[axis] - before.centre()[axis]) > 0;
    const bool pushed = ahead && depth > kTouching && intersection(body, after).size()[across(axis)] > kTouching
                        && !(standsOnIt && axis == Axis::X);
    // The cells under a platform's two ends change at different moments, so a rider on the grid keeps to one end.
    const double ride =
        actor.resolver->grain == Resolver::Grain::Cell ? signOf(side) * (after.low(axis) - before.low(axis)) : travel;
    const double distance = pushed ? std::min(depth, travel) : ride;
    if (distance <= 0 || (!pushed && !(standsOnIt && actor.type->rides)))
        return;

    // A rider across the seam of two platforms goes with the first, not with both.
    if (!pushed && axis == Axis::X && std::exchange(m_pushes[entity].carried, true))
        return;

    const auto purpose = standsOnIt ? TracedMove::Purpose::Carried : TracedMove::Purpose::Pushed;
    const Resolution resolution =
        resolve({entity, box, Vec2::along(axis, signOf(side) * distance), {}, purpose, platform}, true);
    place(entity, resolution.box.position());

    const Box reached = actor.resolver->footprint(m_map, resolution.box, actor.entity->maskOrNull());
    const bool trapped = signOf(side) * (reached.low(axis) - body.low(axis)) < distance - kTouching
                         && overlaps(reached.grown(-kTouching), hull(before, after));
    if (pushed && trapped && !std::exchange(m_pushes[entity].crushed, true))
        m_crushes.push_back({entity, platform});
}

} // namespace tilestep
