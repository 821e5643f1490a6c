// The part of Motion in which entities move each other: platforms, stacks and crates.

#include "motion.h"

#include <tilestep/geometry/sorting.h>

#include <utility>

namespace tilestep {
namespace {

constexpr double kTouching = 1e-6;
constexpr double kGroundProbe = 1e-3;

} // namespace

void Motion::movePlatform(int platform, Vec2 delta)
{
    for (const Axis axis : kAxes) {
        if (delta[axis] == 0)
            continue;
        const Box from = boxOf(platform);
        const Box to = from.moved(axis, delta[axis]);
        place(platform, to.position());
        if (actor(platform).solid)
            moveOthers({platform, from, to, axis});
    }
}

/// For a solid entity that is no platform, and has just come from `from`.
void Motion::moveRidersOf(int entity, const Box& from)
{
    const Box to = boxOf(entity);
    const Box turn = from.at(Axis::X, to.x);
    if (turn != from)
        moveOthers({entity, from, turn, Axis::X});
    if (to != turn)
        moveOthers({entity, turn, to, Axis::Y});
}

void Motion::moveOthers(const Shift& shift)
{
    // A resolver that rounds to cells may take each of the two boxes to reach a tile further than it does.
    std::vector<int> passengers;
    m_passengers->findNear(hull(shift.from, shift.to).grown(1 + 2 * std::max(m_map.tileSize().x, m_map.tileSize().y)),
                           passengers);
    std::erase(passengers, shift.entity);
    if (passengers.empty())
        return;
    // Those furthest ahead go first, so that a row of solid riders makes way for itself.
    const double distance = shift.to.low(shift.axis) - shift.from.low(shift.axis);
    sortBy(passengers,
           [&](int entity) { return std::pair(-distance * m_state.entities[entity].position[shift.axis], entity); });
    for (const int entity : passengers)
        pushOrCarry(shift, entity);
}

/// `body` and `top` are the two as the entity's resolver sees them.
bool Motion::standsOn(int entity, const Box& body, int platform, const Box& top) const
{
    const EntityState& state = m_state.entities[entity];
    const bool isFlush = std::abs(body.bottom() - top.y) <= kTouching;
    // One that has only just been put there has no contacts yet.
    const bool rests = state.contacts.has(Side::Down) || (isFlush && state.contacts.empty() && state.velocity.y == 0);
    const bool mayHaveSunk = actor(platform).is(ControllerType::Role::Platform) && !actor(platform).entity->oneWay;
    return rests && intersection(body, top).w > kTouching
           && (isFlush || (mayHaveSunk && body.y < top.y && body.bottom() > top.y));
}

/// Whether a rider waits with less than half of it on the platform, and something that stays put holds it up too.
bool Motion::keepsToFirmGround(int entity, const Box& body, const Box& platform)
{
    if (actor(entity).resolver->grain == Resolver::Grain::Cell || m_state.entities[entity].velocity.x != 0
        || intersection(body, platform).w >= std::min(body.w, platform.w) / 2)
        return false;
    const Box box = boxOf(entity);
    const Resolution probed =
        resolve({.entity = entity, .box = box, .delta = {0, kGroundProbe}, .ignoresPlatforms = true}, false);
    return probed.contacts.has(Side::Down);
}

/// Pushes an entity that is in a platform's way, or carries one that stands on it. Only a real platform pushes any way
/// but up.
void Motion::pushOrCarry(const Shift& shift, int entity)
{
    const auto& [platform, from, to, axis] = shift;
    const Simulation::Actor& moved = actor(entity);
    const Box box = boxOf(entity);
    const Box body = moved.resolver->footprint(m_map, box, maskOf(entity));
    const Box before = moved.resolver->footprint(m_map, from);
    const Box after = moved.resolver->footprint(m_map, to);
    const Side side = leadingSide(axis, to.low(axis) - from.low(axis));
    const double travel = signOf(side) * (after.edge(side) - before.edge(side));

    const bool isPlatform = actor(platform).is(ControllerType::Role::Platform);
    const bool isOneWay = actor(platform).entity->oneWay;
    const bool standsOnIt = standsOn(entity, body, platform, before);
    const double depth = signOf(side) * (after.edge(side) - body.edge(opposite(side)));
    const bool ahead = isPlatform && !isOneWay ? signOf(side) * (body.centre()[axis] - before.centre()[axis]) > 0
                                               : side == Side::Up && body.bottom() <= before.y + kTouching;
    const bool pushed = ahead && depth > kTouching && intersection(body, after).size()[across(axis)] > kTouching
                        && !(standsOnIt && axis == Axis::X);
    // The cells under a platform's two ends change at different moments, so a rider on the grid keeps to one end.
    const double ride =
        moved.resolver->grain == Resolver::Grain::Cell ? signOf(side) * (after.low(axis) - before.low(axis)) : travel;
    const double distance = pushed ? std::min(depth, travel) : ride;
    // Whole pixels come by fits and starts, and would make a boost depend on the frame of the jump.
    const bool isByPixels = moved.resolver->grain == Resolver::Grain::Pixel;
    if (standsOnIt && m_turn == 0 && isByPixels)
        pushesOf(entity).ridden[axis] = to.low(axis) - from.low(axis);
    if (distance <= 0 || (!pushed && !(standsOnIt && moved.type->rides)))
        return;

    // A rider across the seam of two platforms goes with the first, not with both.
    if (!pushed && axis == Axis::X
        && ((isPlatform && keepsToFirmGround(entity, body, before))
            || std::exchange(pushesOf(entity).carriedIn, m_turn) == m_turn))
        return;

    const auto purpose = standsOnIt ? TracedMove::Purpose::Carried : TracedMove::Purpose::Pushed;
    const Resolution resolution =
        resolve({entity, box, Vec2::along(axis, signOf(side) * distance), {}, purpose, platform}, true);
    place(entity, resolution.box.position());
    if (standsOnIt && m_turn == 0 && !isByPixels)
        pushesOf(entity).ridden[axis] += std::clamp(resolution.box.low(axis) - box.low(axis), -distance, distance);
    if (moved.solid)
        moveRidersOf(entity, box);

    const Box reached = moved.resolver->footprint(m_map, resolution.box, maskOf(entity));
    const bool trapped = signOf(side) * (reached.low(axis) - body.low(axis)) < distance - kTouching
                         && overlaps(reached.grown(-kTouching), hull(before, after));
    if (pushed && trapped && !isOneWay && !std::exchange(pushesOf(entity).crushed, true))
        m_mishaps.crushes.push_back({entity, platform});
}

/// Moves the crates out of the way of a move, as far as they will go. Each may push `further` more in a row.
void Motion::pushCrates(int pusher, Axis axis, double distance, int further)
{
    const Resolver& resolver = *actor(pusher).resolver;
    const Side side = leadingSide(axis, distance);
    const Box box = boxOf(pusher);
    const Box body = resolver.footprint(m_map, box, maskOf(pusher));
    std::vector<int> crates;
    m_solids->findNear(body.grown(-kTouching)
                           .swept(Vec2::along(axis, distance))
                           .grown(resolver.grain == Resolver::Grain::Pixel ? 1 : 0),
                       crates);
    std::erase_if(crates, [&](int other) {
        return other == pusher || !actor(other).isCrate() || actor(other).entity->oneWay
               || !actor(other).controller->yieldsAlong(axis);
    });
    if (crates.empty())
        return;

    const double free =
        std::abs(resolve({pusher, box, Vec2::along(axis, distance)}, false).box.low(axis) - box.low(axis));
    // The lowest goes first, and takes along those that stand on it.
    stableSortBy(crates, [&](int crate) { return -boxOf(crate).bottom(); });
    for (const int crate : crates) {
        const Box from = boxOf(crate);
        const Box block = resolver.footprint(m_map, from);
        const double gap = signOf(side) * (block.edge(opposite(side)) - body.edge(side));
        double push = signOf(side) * (std::abs(distance) - gap);
        const bool isReached = gap >= -kTouching
                               && gap <= free + (resolver.grain == Resolver::Grain::Pixel ? 1 : kTouching)
                               && intersection(body, block).size()[across(axis)] > kTouching;
        if (!isReached || signOf(side) * push <= kTouching)
            continue;
        const bool hasWeight = !actor(crate).controller->yieldsAlong(Axis::Y);
        const bool stands = hasWeight && m_state.entities[crate].contacts.has(Side::Down);
        // It takes some frames to sink its first whole pixel into a hole.
        if (hasWeight && !stands && actor(crate).resolver->grain == Resolver::Grain::Pixel)
            continue;
        push = stands ? untilHole(crate, push) : push;
        if (further > 0)
            pushCrates(crate, axis, push, further - 1);
        const MoveRequest request{
            crate, from, Vec2::along(axis, push), {.grounded = stands}, TracedMove::Purpose::Pushed, pusher};
        place(crate, resolve(request, true).box.position());
        moveRidersOf(crate, from);
    }
}

/// `distance`, or less if the crate would otherwise be pushed across a hole that it just fits.
double Motion::untilHole(int crate, double distance)
{
    const Side side = leadingSide(Axis::X, distance);
    const Box box = boxOf(crate);
    const double cell = m_map.tileSize().x;
    const double trailing = signOf(side) * box.edge(opposite(side));
    const double toLine = signOf(side) * (std::ceil((trailing + kTouching) / cell) * cell - trailing);
    if (std::abs(toLine) >= std::abs(distance))
        return distance;
    const Box lined = resolve({crate, box, {toLine, 0}, {.grounded = true}}, false).box;
    return resolve({crate, lined, {0, kGroundProbe}}, false).contacts.has(Side::Down) ? distance : toLine;
}

} // namespace tilestep
