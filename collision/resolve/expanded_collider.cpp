#include "expanded_collider.h"

namespace tilestep {
namespace {

/// The smallest box around those opaque pixels of a tile's mask that fit in the tile. There is at least one.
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

} // namespace

ExpandedCollider::ExpandedCollider(const Collider& collider, Vec2 boxSize, int direction)
{
    const Shape::Type type = collider.shape ? collider.shape->type : Shape::Type::None;
    Box area = collider.area;
    if (type == Shape::Type::Mask)
        area = opaqueBoundsWithin(collider.shape->mask, area.size()).moved(area.position());

    surface = {area.position(), {area.right(), area.y}};
    Segment underside{{area.x, area.bottom()}, {area.right(), area.bottom()}};
    if (type == Shape::Type::Slope && collider.shape->ceiling) {
        underside.from.y = area.y + collider.shape->left * area.h;
        underside.to.y = area.y + collider.shape->right * area.h;
    } else if (type == Shape::Type::Slope) {
        surface.from.y = area.bottom() - collider.shape->left * area.h;
        surface.to.y = area.bottom() - collider.shape->right * area.h;
    }

    // A sloped edge is met by the box's right corner if it juts out on the right, and otherwise by the left one.
    const double topShift = surface.to.y < surface.from.y ? boxSize.x : 0;
    const double bottomShift = underside.to.y > underside.from.y ? boxSize.x : 0;
    enter = area.x - boxSize.x;
    exit = area.right();
    top = {area.x - topShift, area.right() - topShift, surface.from.y - boxSize.y, surface.to.y - boxSize.y};
    bottom = {area.x - bottomShift, area.right() - bottomShift, underside.from.y, underside.to.y};

    if (direction < 0) {
        enter = -std::exchange(exit, -enter);
        top = top.mirrored();
        bottom = bottom.mirrored();
    }
}

double ExpandedCollider::exitAt(double y) const
{
    const auto crossing = [y](const Profile& edge) {
        return edge.u0 + (y - edge.y0) * (edge.u1 - edge.u0) / (edge.y1 - edge.y0);
    };
    if (top.y0 < y && y < top.y1)
        return crossing(top);
    if (bottom.y0 > y && y > bottom.y1)
        return crossing(bottom);
    return exit;
}

bool overlaps(const Box& box, const Collider& collider)
{
    const ExpandedCollider expanded(collider, box.size());
    return expanded.spansColumn(box.x, slackFor(box)) && expanded.spansRow(box.x, box.y, slackFor(box));
}

} // namespace tilestep
