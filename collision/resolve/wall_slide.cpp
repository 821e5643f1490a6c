#include "wall_slide.h"

#include "expanded_collider.h"

namespace tilestep {
namespace {

struct TouchedWall {
    Collider collider;
    Profile profile;
};

/// Of the slanted walls that a box would press into by moving toward `side`, the one that leans furthest.
std::optional<TouchedWall> wallPressedBy(const TileMap& map, const Move& move, const Box& box, Side side)
{
    const double slack = slackFor(box);
    const auto leanOf = [](const Profile& wall) { return (wall.u1 - wall.u0) / std::abs(wall.y1 - wall.y0); };
    std::optional<TouchedWall> found;
    forEachCollider(map, move, box.grown(3 * slack), [&](const Collider& collider) {
        const ExpandedCollider expanded(collider, box.size());
        const std::optional<Profile>& wall = expanded.wallMet(side);
        if (!wall || collider.kind != Collider::Kind::Solid || !expanded.spansColumn(box.x, slack))
            return;
        const double toFirst = signOf(side) * (wall->y0 - box.y);
        const double toSecond = signOf(side) * (wall->y1 - box.y);
        const bool touches = std::min(toFirst, toSecond) <= slack && std::max(toFirst, toSecond) > 0
                             && std::abs(wall->crossing(box.y) - box.x) <= 2 * slack;
        if (touches && (!found || leanOf(*wall) > leanOf(found->profile)))
            found = {collider, *wall};
    });
    return found;
}

/// The share of a straight move that a box can make.
double freeShareOf(const TileMap& map, const Move& move, const Box& box, Vec2 delta)
{
    const double slack = slackFor(box);
    double share = 1;
    forEachCollider(map, move, box.swept(delta).grown(2 * slack), [&](const Collider& collider) {
        const ExpandedCollider expanded(collider, box.size());
        const Axis entry = expanded.spansRow(box.x, box.y, slack) ? Axis::X : Axis::Y;
        const bool isBelow = box.y > expanded.top.at(box.x) + slack;
        if (collider.blocksEntry(leadingSide(entry, delta[entry]), move.options)
            && !(collider.kind == Collider::Kind::OneWay && isBelow))
            share = std::min(share, expanded.entryAlong(box.position(), delta, slack).value_or(1));
    });
    return share;
}

} // namespace

std::optional<WallSlide> slideAlongWall(const TileMap& map, const Move& move, const Box& box, double targetY)
{
    const auto wall = wallPressedBy(map, move, box, leadingSide(Axis::Y, targetY - box.y));
    if (!wall)
        return std::nullopt;
    const Profile& profile = wall->profile;
    const double y = targetY > box.y ? std::min(targetY, std::max(profile.y0, profile.y1))
                                     : std::max(targetY, std::min(profile.y0, profile.y1));
    const Vec2 end{profile.crossing(y), y};
    const Vec2 delta = end - box.position();
    const double share = freeShareOf(map, move, box, delta);
    if (share == 1)
        return WallSlide{box.at(end), wall->collider};
    if (std::abs(delta.y) * share <= slackFor(box))
        return std::nullopt;
    return WallSlide{box.moved(delta * share), wall->collider};
}

} // namespace tilestep
