#include "motion.h"

#include "move_memo.h"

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

TILESTEP_ALWAYS_INLINE inline void Motion::findObstacles(const MoveRequest& request, double margin)
{
    // Slopes, slanted walls, steps and a push-out can each take the box beyond what its displacement sweeps.
    const Simulation::Actor& mover = actor(request.entity);
    const Box& box = request.box;
    const Vec2 delta = limits::clamped(request.delta);
    const double climb = std::abs(delta.x) * steepestGround(*mover.map, mover.options);
    const double slide = mover.map->hasCollisionShapes() ? std::abs(delta.y) : 0;
    const Box body = mover.resolver->grain == Resolver::Grain::Continuous
                         ? box
                         : hull(box, mover.resolver->footprint(m_map, box, maskOf(request.entity)));
    const Box reach =
        body.swept(delta).grown(margin + climb + slide + mover.options.stepUp
                                + std::max(std::max(box.w, box.h), std::max(m_map.tileSize().x, m_map.tileSize().y)));
    m_solids->findNear(reach, m_neighbours);
    m_obstacles.clear();
    if (!m_neighbours.empty() || m_simulation.hasCrates())
        pickObstacles(request, reach);
}

/// What a controller holds while it advances its entity.
class Motion::EntityBody final : public SourceBody {
public:
    EntityBody(Motion& motion, int index)
        : SourceBody(*motion.actor(index).map, *motion.m_simulation.actors()[index].entity,
                     motion.m_state.entities[index], 1 / motion.m_simulation.fps()),
          m_motion(motion), m_index(index), m_arrived(state.position), m_facedLeft(state.facesLeft)
    {
    }

    /// Whether the controller has put it somewhere since its last move.
    [[nodiscard]] bool isTeleported() const { return state.position != m_arrived; }

    /// A mask that is resolved by its pixels cannot be mirrored into a wall.
    void turnIfThereIsRoom()
    {
        if (const Simulation::Actor& actor = m_motion.actor(m_index);
            actor.mirroredMask && state.facesLeft != m_facedLeft && actor.resolver->grain == Resolver::Grain::Pixel
            && m_motion.isStuck(m_index))
            state.facesLeft = m_facedLeft;
        m_facedLeft = state.facesLeft;
    }

    Contacts move(Vec2 delta, Stance stance) override { return moveAs(nullptr, delta, stance); }

    Contacts moveAs(const Outcome* outcome, Vec2 delta, Stance stance) override
    {
        const Simulation::Actor& actor = m_motion.actor(m_index);
        if (state.velocity = limits::clamped(state.velocity); !actor.usesResolver()) {
            m_motion.movePlatform(m_index, delta);
            m_arrived = state.position;
            return {};
        }
        turnIfThereIsRoom();
        if (actor.type->pushes && m_motion.m_simulation.hasCrates() && !outcome)
            pushCrates(limits::clamped(delta));
        const Box from = box();
        const Resolution resolution = m_motion.resolve(
            {.entity = m_index, .box = from, .delta = delta, .stance = stance, .outcome = outcome}, true);
        m_motion.place(m_index, resolution.box.position());
        m_arrived = state.position;
        if (carriesByItself(actor))
            m_motion.moveRidersOf(m_index, from);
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
        m_motion.findObstacles({m_index, box()}, distance);
        return m_motion.m_obstacles;
    }

    void note(std::string_view sentence) override
    {
        if (EntityTrace* own = trace())
            own->notes.emplace_back(sentence);
    }

    [[nodiscard]] EntityTrace* trace() override { return m_motion.traceOf(m_index); }

    [[nodiscard]] int frame() const override
    {
        m_motion.m_state.frameWasRead = true;
        return m_motion.m_state.frame;
    }

    [[nodiscard]] Vec2 liftVelocity() const override
    {
        return m_motion.m_passengers ? m_motion.pushesOf(m_index).ridden / dt : Vec2{};
    }

private:
    /// On the grid a crate stops at the next one, as puzzles expect. One who can stand on a crate does not push it
    /// down.
    void pushCrates(Vec2 delta)
    {
        constexpr int kLongestRow = 8;
        const Simulation::Actor& actor = m_motion.actor(m_index);
        const bool isOnGrid = actor.resolver->grain == Resolver::Grain::Cell;
        for (const Axis axis : kAxes) {
            if (delta[axis] != 0 && (axis == Axis::X || isOnGrid || !actor.type->rides))
                m_motion.pushCrates(m_index, axis, delta[axis], isOnGrid ? 0 : kLongestRow - 1);
        }
    }

    Motion& m_motion;
    int m_index;
    Vec2 m_arrived;
    bool m_facedLeft;
};

Motion::Motion(const Simulation& simulation, State& state, FrameReport* report, Scratch& scratch)
    : m_simulation(simulation), m_map(simulation.level().map), m_state(state), m_report(report),
      m_memo(report ? report->memo : nullptr), m_pushes(&scratch)
{
    const Roster& roster = simulation.roster();
    if (!roster.solids.empty())
        m_solids.emplace(simulation, state, roster.solids);
    if (roster.hasCarriers) {
        m_passengers.emplace(simulation, state, roster.movers);
        m_pushes.resize(roster.mobile.size());
    }
}

void Motion::run(const Input& input)
{
    const std::vector<int>& turns = m_simulation.roster().turns;
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
        const int index = turns[turn];
        const Simulation::Actor& actor = m_simulation.actors()[index];
        if (!m_state.entities[index].isInPlay() || (m_passengers && pushesOf(index).crushed))
            continue;
        // A crowd's states push the map out of the processor's cache between one frame and the next.
        if (const std::size_t soon = turn + 8; soon < turns.size())
            WallLookup(m_map).prefetch(m_state.entities[turns[soon]].position);
        m_turn += actor.is(ControllerType::Role::Platform) ? 0 : 1;
        EntityBody body(*this, index);
        if (actor.is(ControllerType::Role::Player))
            m_simulation.controllerIn(m_state, index)->advance(body, input);
        else
            actor.controller->advance(body, {});
        body.turnIfThereIsRoom();
        if (body.isTeleported())
            m_mishaps.teleported.insert(std::ranges::upper_bound(m_mishaps.teleported, index), index);
        if (actor.solid)
            m_solids->moved(index);
    }
}

TILESTEP_ALWAYS_INLINE inline Move Motion::moveOf(const MoveRequest& request) const
{
    const Simulation::Actor& mover = actor(request.entity);
    Move move{.box = request.box,
              .delta = limits::clamped(request.delta),
              .options = mover.options,
              .mask = maskOf(request.entity),
              .obstacles = m_obstacles,
              .group = mover.entity->group};
    move.options.grounded = move.options.grounded || request.stance.grounded;
    move.options.dropThrough = move.options.dropThrough || request.stance.dropThrough;
    move.options.holdFlush = true;
    return move;
}

bool Motion::isObstacle(int other, const MoveRequest& request, const Move& move) const
{
    const Simulation::Actor& mover = actor(request.entity);
    const Simulation::Actor& solid = actor(other);
    if (other == request.entity || other == request.platform || runsInto(mover, solid)
        || (request.ignoresPlatforms && solid.is(ControllerType::Role::Platform)))
        return false;
    constexpr double kLevel = 1e-6;
    // What is lifted lifts all that is on it in turn.
    if (mover.solid && request.platform >= 0 && move.delta.y < 0 && solid.usesResolver() && solid.type->rides
        && boxOf(other).bottom() <= move.box.y + kLevel)
        return false;
    if (!solid.entity->oneWay || !solid.solid)
        return true;
    return !move.options.dropThrough
           && mover.resolver->footprint(m_map, move.box, move.mask).bottom()
                  <= mover.resolver->footprint(m_map, boxOf(other)).y + kLevel;
}

[[gnu::noinline]] void Motion::pickObstacles(const MoveRequest& request, const Box& reach)
{
    const Move move = moveOf(request);
    // A crate keeps out of walkers too, since they could only be pushed out of it again.
    if (m_simulation.hasCrates() && actor(request.entity).isCrate()) {
        std::vector<int> walkers;
        m_passengers->findNear(reach, walkers);
        std::ranges::copy_if(walkers, std::back_inserter(m_neighbours), [&](int other) {
            return !actor(other).solid && (actor(other).type->pushes || actor(other).is(ControllerType::Role::Player))
                   && !overlaps(boxOf(other), move.box.grown(-1e-6));
        });
    }
    std::erase_if(m_neighbours, [&](int other) { return !isObstacle(other, request, move); });
    for (const int other : m_neighbours)
        m_obstacles.push_back(boxOf(other));
}

Resolution Motion::resolve(const MoveRequest& request, bool forReal)
{
    if (m_solids)
        findObstacles(request);
    if (kCompact) // nobody is looking
        return outcomeOf(request, moveOf(request), {});
    const bool isTraced = forReal && traceOf(request.entity);
    const bool isReported = forReal && m_report && m_report->onMove;
    MoveMemo::Key key;
    MoveMemo::Entry* entry = nullptr;
    const Simulation::Actor& mover = actor(request.entity);
    if (m_memo && !isTraced && !request.outcome && m_obstacles.empty() && request.box.size() == mover.size) {
        const bool isMirrored = mover.mirroredMask && m_state.entities[request.entity].facesLeft;
        key = MoveMemo::Key::of({m_simulation.room(), request.entity}, isMirrored, request.box.position(),
                                request.delta, request.stance);
        entry = &m_memo->placeOf(key);
        if (entry->key == key && !isReported)
            return entry->resolutionOf(request.box);
    }

    const Move move = moveOf(request);
    const bool isKnown = entry && entry->key == key;
    const Resolution resolution = isKnown    ? entry->resolutionOf(request.box)
                                  : isTraced ? traced(request, move)
                                             : outcomeOf(request, move, {});
    if (entry && !isKnown && !entry->keep(key, request.box, resolution))
        entry = nullptr;
    if (isReported) {
        if (m_memo)
            m_memo->reported = entry;
        m_report->movePurpose = request.purpose;
        m_report->onMove(request.entity, move, resolution);
    }
    return resolution;
}

Resolution Motion::outcomeOf(const MoveRequest& request, const Move& move, Tracer tracer) const
{
    const Simulation::Actor& mover = actor(request.entity);
    return (request.outcome ? *request.outcome : mover.resolver->resolve)(*mover.map, move, tracer);
}

[[gnu::noinline]] Resolution Motion::traced(const MoveRequest& request, const Move& move)
{
    TracedMove record{.purpose = request.purpose,
                      .platform = request.platform,
                      .from = move.box,
                      .delta = move.delta,
                      .obstacles = m_neighbours};
    record.resolution = outcomeOf(request, move, record.trace);
    return traceOf(request.entity)->moves.emplace_back(std::move(record)).resolution;
}

void Motion::place(int entity, Vec2 position)
{
    m_state.entities[entity].position = limits::clamped(position);
    if (m_simulation.actors()[entity].solid)
        m_solids->moved(entity);
    if (m_passengers)
        m_passengers->moved(entity);
}

/// Whether any pixel of its mask is in something solid.
bool Motion::isStuck(int entity)
{
    const MoveRequest request{entity, boxOf(entity)};
    if (m_solids)
        findObstacles(request);
    const Move move = moveOf(request);
    const Silhouette silhouette(move.box, move.mask);
    bool stuck = false;
    forEachCollider(*actor(entity).map, move, silhouette.bounds().grown(1), [&](const Collider& collider) {
        stuck = stuck || (collider.kind == Collider::Kind::Solid && countOnCollider(silhouette, collider) > 0);
    });
    return stuck;
}

} // namespace tilestep
