#include "meetings.h"

#include "hazards.h"

#include <tilestep/resolve/colliders.h>

namespace tilestep {
namespace {

/// The shares of a move by `travel` at which a box that ends at `end` begins and ceases to be in line with `other`.
std::pair<double, double> timesInLine(const Box& end, double travel, const Box& other, Axis axis)
{
    const double low = other.low(axis) - end.high(axis);
    const double high = other.high(axis) - end.low(axis);
    if (travel == 0)
        return low < 0 && high > 0 ? std::pair(-HUGE_VAL, HUGE_VAL) : std::pair(HUGE_VAL, -HUGE_VAL);
    return std::minmax({1 + low / travel, 1 + high / travel});
}

/// The side of `other` that `box` is least far in from.
Side nearestSideOf(const Box& other, const Box& box)
{
    constexpr std::array kUpFirst{Side::Up, Side::Left, Side::Right, Side::Down};
    return std::ranges::min(kUpFirst, {},
                            [&](Side side) { return signOf(side) * (other.edge(side) - box.edge(opposite(side))); });
}

} // namespace

Meetings::Placed Meetings::placed(int entity) const
{
    return {entity, m_simulation.boxOf(m_state, entity), actor(entity).maskIn(m_state.entities[entity])};
}

/// Whether an entity is as close to a solid one as its resolver lets it come.
bool Meetings::isAgainst(const Placed& mover, const Placed& solid) const
{
    if (actor(mover.entity).resolver->grain != Resolver::Grain::Pixel)
        return overlaps(mover.box, solid.box.grown(kSkin));
    return Silhouette(mover.box, mover.mask).countIn(Silhouette(solid.box, nullptr).bounds().grown(1)) > 0;
}

/// Boxes first, then masks. Two plain boxes that overlap at all share at least a pixel.
std::optional<std::int64_t> Meetings::sharedPixels(const Placed& a, const Placed& b) const
{
    const Box common = intersection(a.box, b.box);
    const bool touched = (killsByTouch(a.entity) && isAgainst(b, a)) || (killsByTouch(b.entity) && isAgainst(a, b));
    if (!touched && std::min(common.w, common.h) <= slackFor(a.box))
        return std::nullopt;
    const std::int64_t count = Silhouette(a.box, a.mask).countOn({b.box, b.mask});
    return touched || (!a.mask && !b.mask) ? std::max<std::int64_t>(count, 1) : count;
}

std::int64_t Meetings::pixelsBefore(int a, int b) const
{
    const FrameStart::Pose first = m_before[a];
    const FrameStart::Pose second = m_before[b];
    if (!first.present || !second.present)
        return 0;
    return sharedPixels({a, first.box, first.mask}, {b, second.box, second.mask}).value_or(0);
}

std::optional<Meetings::Meeting> Meetings::between(int a, int b) const
{
    const Placed first = placed(a);
    const Placed second = placed(b);
    const auto pixels = sharedPixels(first, second);
    if (const auto passing = pixels > 0 ? std::nullopt : onTheWay(a, b))
        return passing;
    return pixels ? std::optional(Meeting{*pixels, first.box, second.box}) : std::nullopt;
}

/// Each is taken to have gone straight. They are tried a pixel apart, for as long as their boxes overlap.
std::optional<Meetings::Meeting> Meetings::onTheWay(int a, int b) const
{
    const auto stopsOthers = [&](int entity) {
        return actor(entity).solid && !actor(entity).entity->oneWay && !actor(entity).is(ControllerType::Role::Player);
    };
    const Placed first = placed(a);
    const Placed second = placed(b);
    const Vec2 travel = travelOf(a) - travelOf(b);
    const bool isFast = std::abs(travel.x) > std::min(first.box.w, second.box.w)
                        || std::abs(travel.y) > std::min(first.box.h, second.box.h);
    if (!isFast || stopsOthers(a) || stopsOthers(b) || pixelsBefore(a, b) > 0)
        return std::nullopt;

    const auto [fromX, toX] = timesInLine(first.box, travel.x, second.box, Axis::X);
    const auto [fromY, toY] = timesInLine(first.box, travel.y, second.box, Axis::Y);
    const double from = std::max({fromX, fromY, 0.0});
    const double to = std::min({toX, toY, 1.0});
    if (from >= to)
        return std::nullopt;
    constexpr int kMostPlaces = 256;
    const int places = std::clamp(ceilToInt((to - from) * travel.length()), 1, kMostPlaces);
    std::optional<Meeting> best;
    for (int place = 0; place < places; ++place) {
        const double back = from + (to - from) * (place + 0.5) / places - 1;
        const Placed one{a, first.box.moved(travelOf(a) * back), first.mask};
        const Placed other{b, second.box.moved(travelOf(b) * back), second.mask};
        if (const auto pixels = sharedPixels(one, other); pixels > (best ? best->pixels : 0))
            best = {*pixels, one.box, other.box};
    }
    return best;
}

std::optional<Side> Meetings::sideAgainst(int player, int solid) const
{
    const TileMap& map = m_simulation.level().map;
    const Resolver& resolver = *actor(player).resolver;
    const Placed mover = placed(player);
    const Box body = resolver.footprint(map, mover.box, mover.mask);
    const Box block = resolver.footprint(map, m_simulation.boxOf(m_state, solid));
    const double skin = std::max(kSkin, resolver.tolerance);
    const Box common = intersection(body, block);
    // Two corners alone do not touch.
    if (std::min(common.w, common.h) < -skin || std::max(common.w, common.h) <= slackFor(body))
        return std::nullopt;
    if (!actor(solid).entity->oneWay)
        return nearestSideOf(block, body);
    const bool standsOnIt =
        std::abs(body.bottom() - block.y) <= skin && m_state.entities[player].contacts.has(Side::Down);
    return standsOnIt ? std::optional(Side::Up) : std::nullopt;
}

std::optional<Side> Meetings::sideTouched(int player, int entity) const
{
    if (actor(entity).solid)
        return sideAgainst(player, entity);
    if (!overlaps(reachOf(player), reachOf(entity)))
        return std::nullopt;
    const auto meeting = between(player, entity);
    if (!meeting || meeting->pixels == 0)
        return std::nullopt;

    // It came in along the axis on which the two were the later to come into line.
    const Box box = m_simulation.boxOf(m_state, player);
    const Box other = m_simulation.boxOf(m_state, entity);
    const Vec2 travel = travelOf(player) - travelOf(entity);
    const double across = timesInLine(box, travel.x, other, Axis::X).first;
    const double down = timesInLine(box, travel.y, other, Axis::Y).first;
    if (std::max(across, down) < -1e-6)
        return nearestSideOf(meeting->second, meeting->first);
    const Axis axis = down >= across ? Axis::Y : Axis::X;
    return opposite(leadingSide(axis, travel[axis]));
}

} // namespace tilestep
