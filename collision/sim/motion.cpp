#include "motion.h"

namespace tilestep {
namespace {

Vec2 withinLimits(Vec2 vector)
{
    return {std::clamp(vector.x, -limits::kCoordinate, limits::kCoordinate),
            std::clamp(vector.y, -limits::kCoordinate, limits::kCoordinate)};
}

/// A harmful thing that is not solid itself goes into a solid player, or it could never hit one.
bool runsInto(const Simulation::Actor& mover, const Simulation::Actor& solid)
{
    return solid.is(ControllerType::Role::Player) && !mover.solid
           && (mover.entity->deadly || mover.entity->maxDamage > 0);
}

} // namespace

Motion::Locator::Locator(const Simulation& simulation, const State& state, std::vector<int> members)
    : m_members(std::move(members)),
      m_leeway(std::max(simulation.level().map.tileWidth(), simulation.level().map.tileHeight()))
{
    m_filed.reserve(m_members.size());
    for (const int entity : m_members)
        m_filed.push_back(simulation.boxOf(state, entity));
    m_index.update(m_filed);
}

void Motion::Locator::moved(int entity, Vec2 position)
{
    const auto member = std::ranges::lower_bound(m_members, entity);
    if (member == m_members.end() || *member != entity)
        return;
    const Vec2 drift = position - m_filed[member - m_members.begin()].position();
    if (std::max(std::abs(drift.x), std::abs(drift.y)) > m_leeway)
        m_strays.push_back(entity);
}

std::vector<int> Motion::Locator::near(const Box& area) const
{
    std::vector<int> found;
    if (m_members.empty())
        return found;
    m_index.collect(area.grown(m_leeway), found);
    for (int& index : found)
        index = m_members[index];
    found.insert(found.end(), m_strays.begin(), m_strays.end());
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

/// What a controller holds while it advances its entity.
class Motion::Handle final : public Body {
public:
    Handle(Motion& motion, int index)
        : Body(motion.m_map, *motion.m_simulation.actors()[index].entity, motion.m_state.entities[index],
               1 / motion.m_simulation.fps()),
          m_motion(motion), m_index(index)
    {
    }

    Contacts move(Vec2 delta, Stance stance) override
    {
        if (state.velocity = withinLimits(state.velocity); !m_motion.m_simulation.actors()[m_index].usesResolver()) {
            m_motion.movePlatform(m_index, delta);
            return {};
        }
        const Resolution resolution = m_motion.resolve({m_index, box(), delta, stance}, true);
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

    void note(std::string_view sentence) override
    {
        if (m_motion.m_trace && m_motion.m_trace->entity == m_index)
            m_motion.m_trace->notes.emplace_back(sentence);
    }

    [[nodiscard]] int frame() const override { return m_motion.m_state.frame; }

private:
    Motion& m_motion;
    int m_index;
};

Motion::Motion(const Simulation& simulation, State& state, FrameReport* report)
    : m_simulation(simulation), m_map(simulation.level().map), m_state(state), m_report(report),
      m_trace(report && report->trace ? &*report->trace : nullptr)
{
    const auto living = [&](auto wanted) {
        std::vector<int> members;
        for (int index = 0; index < std::ssize(state.entities); ++index) {
            if (state.entities[index].alive && wanted(simulation.actors()[index]))
                members.push_back(index);
        }
        return Locator(simulation, state, std::move(members));
    };
    m_solids = living([](const Simulation::Actor& actor) { return actor.solid; });
    if (std::ranges::any_of(simulation.actors(),
                            [](const auto& actor) { return actor.solid && actor.is(ControllerType::Role::Platform); }))
        m_passengers = living([](const Simulation::Actor& actor) { return actor.usesResolver(); });
}

void Motion::run(const Input& input)
{
    for (const bool platforms : {true, false}) {
        for (int index = 0; index < std::ssize(m_state.entities); ++index) {
            const Simulation::Actor& actor = m_simulation.actors()[index];
            if (!actor.controller || !m_state.entities[index].alive
                || actor.is(ControllerType::Role::Platform) != platforms
                || std::ranges::find(m_crushes, index, &Crush::entity) != m_crushes.end())
                continue;
            Handle handle(*this, index);
            actor.controller->advance(handle, actor.is(ControllerType::Role::Player) ? input : Input{});
            m_solids.moved(index, m_state.entities[index].position);
        }
    }
}

Resolution Motion::resolve(const Errand& errand, bool forReal)
{
    const Simulation::Actor& actor = m_simulation.actors()[errand.entity];
    Move move{.box = errand.box,
              .delta = withinLimits(errand.delta),
              .options = actor.options,
              .mask = actor.entity->maskOrNull(),
              .group = actor.entity->group};
    move.options.grounded = move.options.grounded || errand.stance.grounded;
    move.options.dropThrough = move.options.dropThrough || errand.stance.dropThrough;
    move.options.holdFlush = true;

    // Slopes, steps and a push-out can each take the box beyond what its displacement sweeps.
    const double climb = std::abs(move.delta.x) * std::max(1.0, m_map.tileSize().y / m_map.tileSize().x);
    const Box reach = hull(move.box, actor.resolver->footprint(m_map, move.box, move.mask))
                          .swept(move.delta)
                          .grown(climb + move.options.stepUp
                                 + std::max({move.box.w, move.box.h, m_map.tileSize().x, m_map.tileSize().y}));
    std::vector<int> neighbours = m_solids.near(reach);
    std::erase_if(neighbours, [&](int other) {
        return other == errand.entity || other == errand.platform || runsInto(actor, m_simulation.actors()[other])
               || !overlaps(m_simulation.boxOf(m_state, other), reach);
    });
    std::vector<Box> obstacles;
    obstacles.reserve(neighbours.size());
    for (const int other : neighbours)
        obstacles.push_back(m_simulation.boxOf(m_state, other));
    move.obstacles = obstacles;

    const auto reported = [&](const Resolution& resolution) {
        if (forReal && m_report && m_report->onMove)
            m_report->onMove(errand.entity, move, resolution);
        return resolution;
    };
    if (!forReal || !m_trace || m_trace->entity != errand.entity)
        return reported(actor.resolver->resolve(m_map, move, {}));
    TracedMove record{.purpose = errand.purpose,
                      .platform = errand.platform,
                      .from = move.box,
                      .delta = move.delta,
                      .obstacles = neighbours};
    record.resolution = actor.resolver->resolve(m_map, move, record.trace);
    return reported(m_trace->moves.emplace_back(std::move(record)).resolution);
}

void Motion::place(int entity, Vec2 position)
{
    m_state.entities[entity].position = withinLimits(position);
    m_solids.moved(entity, position);
    m_passengers.moved(entity, position);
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

        // Those furthest ahead go first, so that a stack of solid riders makes way for itself.
        std::vector<int> passengers = m_passengers.near(hull(from, to).grown(1));
        std::ranges::stable_sort(passengers, {},
                                 [&](int entity) { return -delta[axis] * m_state.entities[entity].position[axis]; });
        for (const int entity : passengers)
            shove(platform, entity, from, to, axis);
    }
}

/// Pushes an entity that is in a platform's way, or carries one that stands on it.
void Motion::shove(int platform, int entity, const Box& from, const Box& to, Axis axis)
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
    if (!pushed && axis == Axis::X) {
        m_carried.resize(m_state.entities.size());
        if (m_carried[entity])
            return;
        m_carried[entity] = true;
    }

    const auto purpose = standsOnIt ? TracedMove::Purpose::Carried : TracedMove::Purpose::Pushed;
    const Resolution resolution =
        resolve({entity, box, Vec2::along(axis, signOf(side) * distance), {}, purpose, platform}, true);
    place(entity, resolution.box.position());

    const Box reached = actor.resolver->footprint(m_map, resolution.box, actor.entity->maskOrNull());
    const bool trapped = signOf(side) * (reached.low(axis) - body.low(axis)) < distance - kTouching
                         && overlaps(reached.grown(-kTouching), hull(before, after));
    if (pushed && trapped && std::ranges::find(m_crushes, entity, &Crush::entity) == m_crushes.end())
        m_crushes.push_back({entity, platform});
}

} // namespace tilestep
