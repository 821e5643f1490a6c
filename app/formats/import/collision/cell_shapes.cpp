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

/// Whether every corner lies on one side of every edge, which also rules out an outline that crosses itself.
bool isConvexOutline(std::span<const Vec2> points)
{
    constexpr std::size_t kMostPoints = 64;
    constexpr double kStraight = 1e-9;
    bool turnsLeft = points.size() > kMostPoints;
    bool turnsRight = turnsLeft;
    for (std::size_t index = 0; index < points.size() && !(turnsLeft && turnsRight); ++index) {
        for (const Vec2 point : points) {
            const double turn = turnAt(points[index], points[(index + 1) % points.size()], point);
            turnsLeft = turnsLeft || turn < -kStraight;
            turnsRight = turnsRight || turn > kStraight;
        }
    }
    return !(turnsLeft && turnsRight);
}

/// The part of a convex polygon that lies in `box`.
std::vector<Vec2> convexPartIn(std::vector<Vec2> points, const Box& box)
{
    for (const Side side : kSides) {
        const Axis axis = axisOf(side);
        const auto beyond = [&](Vec2 point) { return signOf(side) * (point[axis] - box.edge(side)); };
        std::vector<Vec2> kept;
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Vec2 from = points[index];
            const Vec2 to = points[(index + 1) % points.size()];
            if (beyond(from) <= 0)
                kept.push_back(from);
            if (beyond(from) * beyond(to) < 0) {
                kept.push_back(from + (to - from) * beyond(from) / (beyond(from) - beyond(to)));
                kept.back()[axis] = box.edge(side);
            }
        }
        points = std::move(kept);
    }
    return points;
}

CellPart partHeldIn(CollisionShape shape, Cell cell, const TileMap& layout)
{
    const Box box = layout.boundsOf(cell);
    for (Vec2& point : shape.points)
        point = {std::clamp(point.x - box.x, 0.0, box.w), std::clamp(point.y - box.y, 0.0, box.h)};
    return {cell, std::move(shape)};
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
    const std::vector<Vec2>& points = shape.points;
    for (std::size_t index = shape.isLine ? 1 : 0; index < points.size(); ++index) {
        const Vec2 from = points[(index + points.size() - 1) % points.size()];
        if (from.y == 0 && points[index].y == 0 && std::abs(from.x - points[index].x) == width)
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

CollisionShape movedShape(CollisionShape shape, Vec2 delta)
{
    for (Vec2& point : shape.points)
        point = point + delta;
    return shape;
}

std::optional<std::vector<CellPart>> cutAtCells(const CollisionShape& shape, const TileMap& layout, double slack)
{
    const Box bounds = shape.bounds();
    const Box home = layout.boundsOf({}).grown(slack);
    if (home.contains(bounds.position()) && home.contains(bounds.position() + bounds.size()))
        return std::vector{partHeldIn(shape, {}, layout)};

    const Vec2 inset{std::min(slack, bounds.w / 2), std::min(slack, bounds.h / 2)};
    const CellRange cells{layout.cellAt(bounds.position() + inset),
                          layout.cellAt(bounds.position() + bounds.size() - inset)};
    if (cells.first == cells.last)
        return std::vector{partHeldIn(shape, cells.first, layout)};

    // A cut across something that holds up only at its top would give it a second top.
    const bool holdsAtTop = shape.role == CollisionShape::Role::OneWay
                            || (shape.role == CollisionShape::Role::Ladder && !uprightRectangleOf(shape));
    constexpr int kMostCellsPerSide = 32;
    if (shape.isLine || std::max(cells.cols(), cells.rows()) > kMostCellsPerSide || (holdsAtTop && cells.rows() > 1)
        || !isConvexOutline(shape.points))
        return std::nullopt;
    std::vector<CellPart> parts;
    for (const Cell cell : cells) {
        const CollisionShape part{.points = convexPartIn(shape.points, layout.boundsOf(cell)), .role = shape.role};
        if (areaWithin(part.points) > slack * slack)
            parts.push_back(partHeldIn(part, cell, layout));
    }
    return parts;
}

std::optional<Shape> builtInShapeOf(std::span<const CollisionShape> parts, Vec2 size, double slack)
{
    auto whole = parts.size() == 1 ? std::optional(parts.front()) : rectangleTiledBy(parts);
    if (!whole)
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
