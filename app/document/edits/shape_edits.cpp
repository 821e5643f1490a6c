#include "shape_edits.h"

#include <tilestep/geometry/limits.h>

namespace tilestep {
namespace {

double distanceToSide(Vec2 place, Vec2 from, Vec2 to)
{
    const auto dot = [](Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; };
    const Vec2 side = to - from;
    const double along = from == to ? 0 : std::clamp(dot(place - from, side) / dot(side, side), 0.0, 1.0);
    return (from + side * along - place).length();
}

bool isOnShape(const CollisionShape& shape, Vec2 place, double reach)
{
    if (!shape.bounds().grown(reach).contains(place))
        return false;
    for (int index = 0; index < shape.edgeCount(); ++index) {
        if (distanceToSide(place, shape.edge(index).from, shape.edge(index).to) <= reach)
            return true;
    }
    return !shape.isLine && Polygon{shape.points}.contains(place);
}

} // namespace

void changeShapes(Level& level, const std::function<void(std::vector<CollisionShape>&)>& change)
{
    std::vector<CollisionShape> shapes = level.map.collisionShapes();
    change(shapes);
    if (shapes != level.map.collisionShapes())
        level.map.setCollisionShapes(std::move(shapes));
}

void changePoints(CollisionShape& shape, const std::function<Vec2(Vec2)>& change)
{
    for (Vec2& point : shape.points)
        point = limits::clamped(change(point));
}

void moveShape(CollisionShape& shape, Vec2 delta)
{
    changePoints(shape, [delta](Vec2 point) { return point + delta; });
}

void fitShapeTo(CollisionShape& shape, const Box& box)
{
    const Box old = shape.bounds();
    changePoints(shape, [&](Vec2 point) {
        for (const Axis axis : kAxes) {
            const double size = old.size()[axis];
            if (size == 0 || size == box.size()[axis])
                point[axis] += box.low(axis) - old.low(axis);
            else
                point[axis] = box.low(axis) + (point[axis] - old.low(axis)) * box.size()[axis] / size;
        }
        return point;
    });
}

void holdShapeWithin(CollisionShape& shape, const Box& area)
{
    const Box old = shape.bounds();
    changePoints(shape, [&](Vec2 point) {
        for (const Axis axis : kAxes) {
            const double shift =
                std::max(area.low(axis) - old.low(axis), std::min(area.high(axis) - old.high(axis), 0.0));
            point[axis] = std::clamp(point[axis] + shift, area.low(axis), area.high(axis));
        }
        return point;
    });
}

Box reachOfShapes(std::span<const CollisionShape> shapes, Vec2 tileSize)
{
    Vec2 low;
    Vec2 high = tileSize;
    for (const CollisionShape& shape : shapes) {
        for (const Vec2 point : shape.points) {
            low = {std::min(low.x, point.x), std::min(low.y, point.y)};
            high = {std::max(high.x, point.x), std::max(high.y, point.y)};
        }
    }
    return Box::between(low, high);
}

void resizeCells(TileMap& map, int width, int height)
{
    const TileMap old = map;
    map.setTileSize(width, height);
    for (const auto& [id, described] : old.tiles()) {
        if (described.collisionShapes.empty())
            continue;
        Tile tile = described;
        for (CollisionShape& shape : tile.collisionShapes) {
            changePoints(shape, [&](Vec2 point) {
                return Vec2{point.x * width / old.tileWidth(), point.y * height / old.tileHeight()};
            });
            holdShapeWithin(shape, kRoomOfTileShapes);
        }
        map.setTile(id, std::move(tile));
    }
}

std::vector<std::pair<ShapeGrip, Vec2>> handlesOf(std::span<const CollisionShape> shapes, int shape)
{
    const std::vector<Vec2>& points = shapes[shape].points;
    std::vector<std::pair<ShapeGrip, Vec2>> handles;
    for (int point = 0; point < std::ssize(points); ++point) {
        if (point > 0 || !shapes[shape].isLine)
            handles.emplace_back(ShapeGrip{shape, ShapeGrip::Part::Side, point},
                                 (points[point] + (point > 0 ? points[point - 1] : points.back())) / 2);
        handles.emplace_back(ShapeGrip{shape, ShapeGrip::Part::Point, point}, points[point]);
    }
    return handles;
}

std::optional<ShapeGrip> gripAt(std::span<const CollisionShape> shapes, std::span<const int> selected, Vec2 place,
                                double reach)
{
    std::optional<ShapeGrip> found;
    double least = HUGE_VAL;
    const auto offer = [&](const ShapeGrip& grip, double measure) {
        if (measure <= least) {
            found = grip;
            least = measure;
        }
    };
    for (const int shape : selected) {
        for (const auto& [grip, at] : handlesOf(shapes, shape)) {
            // Where both are in reach, a point comes before the middle of a side.
            if (const double distance = (at - place).length(); distance <= reach)
                offer(grip, distance + (grip.part == ShapeGrip::Part::Side ? reach : 0));
        }
    }
    if (found)
        return found;
    for (int shape = 0; shape < std::ssize(shapes); ++shape) {
        if (isOnShape(shapes[shape], place, reach * 0.75)) {
            const Box bounds = shapes[shape].bounds();
            offer({shape}, shapes[shape].isLine ? 0 : bounds.w * bounds.h);
        }
    }
    return found;
}

void dragHandle(std::vector<CollisionShape>& shapes, const ShapeGrip& grip, Vec2 place, bool keepsSquare)
{
    CollisionShape& shape = shapes[grip.shape];
    place = limits::clamped(place);
    if (grip.part == ShapeGrip::Part::Side) {
        shape.points.insert(shape.points.begin() + grip.point, place);
        return;
    }
    const Vec2 old = std::exchange(shape.points[grip.point], place);
    const auto count = static_cast<int>(shape.points.size());
    for (const int index : {grip.point - 1, grip.point + 1}) {
        if (!keepsSquare || (shape.isLine && (index < 0 || index == count)))
            continue;
        Vec2& neighbour = shape.points[(index + count) % count];
        for (const Axis axis : kAxes)
            neighbour[axis] = neighbour[axis] == old[axis] ? place[axis] : neighbour[axis];
    }
}

void removePoint(std::vector<CollisionShape>& shapes, const ShapeGrip& grip)
{
    CollisionShape& shape = shapes[grip.shape];
    shape.points.erase(shape.points.begin() + grip.point);
    if (shape.points.size() < (shape.isLine ? 2U : 3U))
        shapes.erase(shapes.begin() + grip.shape);
}

} // namespace tilestep
