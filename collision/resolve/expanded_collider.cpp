#include "expanded_collider.h"

#include <tilestep/geometry/limits.h>

#include <utility>

namespace tilestep {
namespace {

/// Makes a profile level at `y`, and returns what it was. One that is level already is no wall.
std::optional<Profile> takenAsWall(Profile& profile, double y)
{
    if (profile.y0 == profile.y1)
        return std::nullopt;
    return std::exchange(profile, {profile.u0, profile.u1, y, y});
}

} // namespace

Box opaqueBoundsWithin(const Mask& mask, Vec2 tileSize)
{
    const Box fitting = intersection(mask.opaqueBounds(), Box::between({}, tileSize));
    if (fitting == mask.opaqueBounds())
        return fitting;

    Vec2 low = fitting.position();
    Vec2 high = low + fitting.size();
    const int count = mask.countIn(fitting);
    for (const Side side : kSides) {
        double& edge = (signOf(side) < 0 ? low : high)[axisOf(side)];
        while (count > 0 && mask.countIn(Box::between(low, high)) == count)
            edge -= signOf(side);
        edge += signOf(side);
    }
    return Box::between(low, high);
}

ExpandedCollider::ExpandedCollider(const Collider& collider, Vec2 boxSize, int direction)
{
    const Shape::Type type = collider.shape ? collider.shape->type : Shape::Type::None;
    Box area = collider.area;
    if (type == Shape::Type::Mask)
        area = opaqueBoundsWithin(collider.shape->mask, area.size()).moved(area.position());

    surface = {area.position(), {area.right(), area.y}};
    Segment underside{{area.x, area.bottom()}, {area.right(), area.bottom()}};
    if (collider.part) {
        surface = collider.part->top.moved(collider.origin);
        underside = collider.part->bottom.moved(collider.origin);
    } else if (type == Shape::Type::Slope && collider.shape->ceiling) {
        underside.from.y = area.y + collider.shape->left * area.h;
        underside.to.y = area.y + collider.shape->right * area.h;
    } else if (type == Shape::Type::Slope) {
        surface.from.y = area.bottom() - collider.shape->left * area.h;
        surface.to.y = area.bottom() - collider.shape->right * area.h;
    }

    // A sloped edge is met by the box's right corner if it juts out on the right, and otherwise by the left one.
    const double topShift = surface.to.y < surface.from.y ? boxSize.x : 0;
    const double bottomShift = underside.to.y > underside.from.y ? boxSize.x : 0;
    const double left = surface.from.x;
    const double right = surface.to.x;
    enter = left - boxSize.x;
    exit = right;
    top = {left - topShift, right - topShift, surface.from.y - boxSize.y, surface.to.y - boxSize.y};
    bottom = {left - bottomShift, right - bottomShift, underside.from.y, underside.to.y};

    if (direction < 0) {
        enter = -std::exchange(exit, -enter);
        top = top.mirrored();
        bottom = bottom.mirrored();
    }
    if (!collider.part)
        return;
    surface = collider.part->topEdge.moved(collider.origin);
    if (collider.isWall(collider.part->topEdge))
        upperWall = takenAsWall(top, std::min(top.y0, top.y1));
    if (collider.isWall(collider.part->bottomEdge))
        lowerWall = takenAsWall(bottom, std::max(bottom.y0, bottom.y1));
}

double ExpandedCollider::heightMet(Side side, double u, double depth) const
{
    const std::optional<Profile>& wall = wallMet(side);
    if (!wall)
        return (side == Side::Down ? top : bottom).at(u);
    return side == Side::Down ? std::max(wall->at(u - depth), wall->at(u + depth))
                              : std::min(wall->at(u - depth), wall->at(u + depth));
}

std::optional<double> ExpandedCollider::entryAlong(Vec2 from, Vec2 delta, double slack) const
{
    // The region is convex, so the point is in it while it is behind every one of these lines.
    const auto depthsAt = [this](Vec2 point) {
        const auto under = [&](const Profile& ramp, double sign) {
            return ramp.y0 == ramp.y1 || ramp.u0 == ramp.u1
                       ? limits::kCoordinate
                       : sign * (point.y - ramp.y0 - ramp.gradientAfter(ramp.u0) * (point.x - ramp.u0));
        };
        const auto behind = [&](const std::optional<Profile>& wall, double sign) {
            return wall ? (wall->y1 < wall->y0 ? sign : -sign) * (point.x - wall->lineCrossing(point.y))
                        : limits::kCoordinate;
        };
        return std::array{point.x - enter,
                          exit - point.x,
                          point.y - std::min(top.y0, top.y1),
                          std::max(bottom.y0, bottom.y1) - point.y,
                          under(top, 1),
                          under(bottom, -1),
                          behind(upperWall, 1),
                          behind(lowerWall, -1)};
    };
    const auto before = depthsAt(from);
    const auto after = depthsAt(from + delta);
    std::optional<double> entry;
    double deepFrom = 0;
    double deepUntil = 1;
    for (std::size_t line = 0; line < before.size(); ++line) {
        const double change = after[line] - before[line];
        if (std::max(before[line], after[line]) <= slack)
            return std::nullopt;
        if (before[line] <= slack) {
            entry = std::max(entry.value_or(0), -before[line] / change);
            deepFrom = std::max(deepFrom, (slack - before[line]) / change);
        } else if (after[line] <= slack) {
            deepUntil = std::min(deepUntil, (slack - before[line]) / change);
        }
    }
    return deepFrom < deepUntil ? entry : std::nullopt;
}

double ExpandedCollider::exitAt(double y) const
{
    if (top.y0 < y && y < top.y1)
        return top.lineCrossing(y);
    if (bottom.y0 > y && y > bottom.y1)
        return bottom.lineCrossing(y);
    return backAt(y);
}

bool overlaps(const Box& box, const Collider& collider)
{
    const ExpandedCollider expanded(collider, box.size());
    return expanded.spansColumnAt(box.x, box.y, slackFor(box)) && expanded.spansRow(box.x, box.y, slackFor(box));
}

} // namespace tilestep
