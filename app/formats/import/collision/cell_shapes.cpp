#include "cell_shapes.h"

#include <algorithm>
#include <cmath>

namespace tilestep {
namespace {

double turnAt(Vec2 before, Vec2 corner, Vec2 after)
{
    return (corner.x - before.x) * (after.y - corner.y) - (corner.y - before.y) * (after.x - corner.x);
}

double areaWithin(std::span<const Vec2> points)
{
    double twice = 0;
    for (std::size_t index = 2; index < points.size(); ++index)
        twice += turnAt(points[0], points[index - 1], points[index]);
    return std::abs(twice) / 2;
}

std::vector<Vec2> snappedToCell(std::vector<Vec2> points, Vec2 size, double slack)
{
    for (Vec2& point : points) {
        for (const Axis axis : kAxes) {
            if (point[axis] <= slack)
                point[axis] = 0;
            else if (point[axis] >= size[axis] - slack)
                point[axis] = size[axis];
        }
    }
    return points;
}

/// A share of a cell's height. Round ones are preferred, because slopes must meet their neighbours exactly.
double roundShare(double height, double full, double slack)
{
    for (const double steps : {2.0, 4.0, 3.0}) {
        if (const double share = std::round(height / full * steps) / steps; std::abs(share * full - height) <= slack)
            return share;
    }
    return height / full;
}

std::optional<Shape> slopeOfOutline(std::span<const Vec2> points, Vec2 size, double slack, bool ceiling)
{
    const auto heightOf = [&](Vec2 point) { return ceiling ? point.y : size.y - point.y; };
    double left = -1;
    double right = -1;
    for (const Vec2 point : points) {
        left = point.x == 0 ? std::max(left, heightOf(point)) : left;
        right = point.x == size.x ? std::max(right, heightOf(point)) : right;
    }
    const auto isUnderSurface = [&](Vec2 point) {
        return heightOf(point) <= std::lerp(left, right, point.x / size.x) + slack;
    };
    if (std::min(left, right) < 0 || left + right == 0 || !std::ranges::all_of(points, isUnderSurface)
        || std::abs(areaWithin(points) - (left + right) / 2 * size.x) > slack * size.x / 2)
        return std::nullopt;
    const Shape slope = Shape::slope(roundShare(left, size.y, slack), roundShare(right, size.y, slack), ceiling);
    return slope.left == 1 && slope.right == 1 ? Shape{} : slope;
}

/// Whether an edge runs along the whole top of the cell.
bool spansCellTop(const CollisionShape& shape, double width)
{
    for (int index = 0; index < shape.edgeCount(); ++index) {
        const Segment edge = shape.edge(index);
        if (edge.from.y == 0 && edge.to.y == 0 && std::abs(edge.from.x - edge.to.x) == width)
            return true;
    }
    return false;
}

/// One rectangle, if the parts are rectangles of one role that fill it without overlapping.
std::optional<CollisionShape> rectangleTiledBy(std::span<const CollisionShape> parts)
{
    constexpr std::size_t kMostParts = 16;
    std::vector<Box> boxes;
    Box all = parts.front().bounds();
    double area = 0;
    for (const CollisionShape& part : parts) {
        const auto box = uprightRectangleOf(part);
        if (!box || part.role != parts.front().role || boxes.size() == kMostParts
            || std::ranges::any_of(boxes, [&](const Box& other) { return overlaps(other, *box); }))
            return std::nullopt;
        boxes.push_back(*box);
        all = hull(all, *box);
        area += box->w * box->h;
    }
    return area == all.w * all.h ? std::optional(CollisionShape::rectangle(all, parts.front().role)) : std::nullopt;
}

} // namespace

std::optional<Box> uprightRectangleOf(const CollisionShape& shape)
{
    const std::vector<Vec2>& points = shape.points;
    if (shape.isLine || points.size() != 4 || areaWithin(points) == 0)
        return std::nullopt;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec2 next = points[(index + 1) % points.size()];
        if ((points[index].x == next.x) == (points[index].y == next.y))
            return std::nullopt;
    }
    return shape.bounds();
}

bool leavesCell(const CollisionShape& shape, Vec2 size, double slack)
{
    const Box cell = Box::between({}, size).grown(slack);
    return !std::ranges::all_of(shape.points, [&](Vec2 point) { return cell.contains(point); });
}

std::optional<Shape> builtInShapeOf(std::span<const CollisionShape> parts, Vec2 size, double slack)
{
    auto whole = parts.size() == 1 ? std::optional(parts.front()) : rectangleTiledBy(parts);
    if (!whole || leavesCell(*whole, size, slack))
        return std::nullopt;
    whole->points = snappedToCell(std::move(whole->points), size, slack);
    if (whole->role == CollisionShape::Role::OneWay)
        return spansCellTop(*whole, size.x) ? std::optional(Shape{.type = Shape::Type::OneWay}) : std::nullopt;
    if (whole->isLine)
        return std::nullopt;

    auto slope = slopeOfOutline(whole->points, size, slack, false);
    slope = slope ? slope : slopeOfOutline(whole->points, size, slack, true);
    if (whole->role == CollisionShape::Role::Solid)
        return slope;
    if (slope != Shape{})
        return std::nullopt;
    return Shape{.type = whole->role == CollisionShape::Role::Ladder ? Shape::Type::Ladder : Shape::Type::None};
}

CollisionShape polygonOfShape(const Shape& shape, Vec2 size, CollisionShape::Role role)
{
    if (shape.type != Shape::Type::Slope)
        return CollisionShape::rectangle(Box::between({}, size), role);
    const auto level = [&](double share) { return size.y * (shape.ceiling ? share : 1 - share); };
    CollisionShape polygon{.points = {{size.x, level(0)}, {0, level(0)}}, .role = role};
    if (shape.left > 0)
        polygon.points.push_back({0, level(shape.left)});
    if (shape.right > 0)
        polygon.points.push_back({size.x, level(shape.right)});
    return polygon;
}

} // namespace tilestep
