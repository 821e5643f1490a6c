#include "outline_tracer.h"

#include <tilestep/analysis/outlines.h>
#include <tilestep/geometry/text.h>
#include <tilestep/resolve/colliders.h>

#include <utility>

namespace tilestep {
namespace {

/// Covers the cells that are `inside` with rectangles, each as wide and then as tall as it can be. It gives up once
/// it has more than `most`.
template <typename Inside>
std::vector<Box> coverCells(Cell size, Vec2 cellSize, Inside inside, std::size_t most = kMostMapShapes)
{
    std::vector<Box> boxes;
    std::vector<int> coveredTo(size.col); // in each column, the first row below every rectangle so far
    for (int row = 0; row < size.row && boxes.size() <= most; ++row) {
        for (int col = 0; col < size.col; ++col) {
            int right = col;
            while (right < size.col && coveredTo[right] <= row && inside(Cell{right, row}))
                ++right;
            if (right == col)
                continue;
            const auto fillsRow = [&](int below) {
                int reached = col;
                while (reached < right && inside(Cell{reached, below}))
                    ++reached;
                return reached == right;
            };
            int bottom = row + 1;
            while (bottom < size.row && fillsRow(bottom))
                ++bottom;
            std::fill(coveredTo.begin() + col, coveredTo.begin() + right, bottom);
            boxes.push_back(
                Box::between({col * cellSize.x, row * cellSize.y}, {right * cellSize.x, bottom * cellSize.y}));
            col = right - 1;
        }
    }
    return boxes;
}

/// Joins the boxes that lie end to end along `axis` and match across it.
void joinAlong(std::vector<Box>& boxes, Axis axis)
{
    const auto lane = [axis](const Box& box) { return std::pair(box.low(across(axis)), box.high(across(axis))); };
    std::ranges::sort(boxes, {}, [&](const Box& box) { return std::pair(lane(box), box.low(axis)); });
    std::vector<Box> joined;
    for (const Box& box : boxes) {
        if (!joined.empty() && lane(joined.back()) == lane(box) && joined.back().high(axis) == box.low(axis))
            joined.back() = hull(joined.back(), box);
        else
            joined.push_back(box);
    }
    boxes = std::move(joined);
}

/// Adds a collision shape in each role that it has for `group`. All the shapes of a deadly tile kill.
void addDrawn(const PlacedShape& placed, std::string_view group, std::vector<CollisionShape>& drawn)
{
    using Role = CollisionShape::Role;
    CollisionShape shape = placed.shape->moved(placed.origin);
    shape.blocks.reset();
    if (placed.blocksGroup(group) || shape.role == Role::Ladder || shape.role == Role::Deadly)
        drawn.push_back(shape);
    if (placed.tile && placed.tile->deadly && std::exchange(shape.role, Role::Deadly) != Role::Deadly)
        drawn.push_back(shape);
}

/// Gathers the tiles that are anything but a full block.
class ShapedTiles {
public:
    void add(const Collider& collider)
    {
        if (collider.kind == Collider::Kind::OneWay) {
            m_planks.push_back(collider.area);
            ++m_count;
        } else if (collider.kind == Collider::Kind::Ledge) {
            m_ledges[static_cast<std::size_t>(collider.shape->direction)].push_back(collider.area);
            ++m_count;
        } else if (collider.kind == Collider::Kind::Solid && collider.shape) {
            addSolid(*collider.shape, collider.area);
        }
    }

    [[nodiscard]] std::size_t count() const { return m_count + m_boxes.size() + m_slopes.size(); }

    void moveInto(MapShapes& shapes)
    {
        shapes.slopes = std::move(m_slopes);
        shapes.rectangles.insert(shapes.rectangles.end(), m_boxes.begin(), m_boxes.end());
        joinAlong(shapes.rectangles, Axis::Y);
        joinAlong(shapes.rectangles, Axis::X);
        joinAlong(m_planks, Axis::X);
        for (const Box& plank : m_planks)
            shapes.oneWay.push_back({plank.position(), {plank.right(), plank.y}});
        for (const Side side : kSides) {
            std::vector<Box>& strips = m_ledges[static_cast<std::size_t>(side)];
            joinAlong(strips, across(axisOf(side)));
            for (const Box& strip : strips)
                shapes.ledges.push_back({strip, side});
        }
    }

private:
    void addSolid(const Shape& shape, const Box& cell)
    {
        if (shape.type == Shape::Type::Mask) {
            const auto [known, isNew] = m_masks.try_emplace(&shape);
            if (isNew)
                known->second = maskRectangles(shape.mask, cell.size());
            for (const Box& box : known->second)
                m_boxes.push_back(box.moved(cell.position()));
            return;
        }
        Polygon polygon = slopePolygon(shape, cell);
        if (polygon.points.size() == 4 && shape.left == shape.right)
            m_boxes.push_back(Box::between(polygon.points[0], polygon.points[2]));
        else if (!polygon.points.empty())
            m_slopes.push_back(std::move(polygon));
    }

    std::vector<Box> m_boxes;
    std::vector<Polygon> m_slopes;
    std::vector<Box> m_planks;
    std::array<std::vector<Box>, kSides.size()> m_ledges;
    std::map<const Shape*, std::vector<Box>> m_masks;
    std::size_t m_count = 0;
};

} // namespace

std::vector<Box> maskRectangles(const Mask& mask, Vec2 size)
{
    return coverCells(
        {std::min(mask.width(), floorToInt(size.x)), std::min(mask.height(), floorToInt(size.y))}, {1, 1},
        [&](Cell pixel) { return mask.at(pixel.col, pixel.row); }, SIZE_MAX);
}

Polygon slopePolygon(const Shape& slope, const Box& tile)
{
    const auto surface = [&](double height) {
        return slope.ceiling ? tile.y + height * tile.h : tile.bottom() - height * tile.h;
    };
    const Vec2 left{tile.x, surface(slope.left)};
    const Vec2 right{tile.right(), surface(slope.right)};
    std::vector<Vec2> points = slope.ceiling
                                   ? std::vector<Vec2>{tile.position(), {right.x, tile.y}, right, left}
                                   : std::vector<Vec2>{left, right, {right.x, tile.bottom()}, {left.x, tile.bottom()}};
    if (points.front() == points.back())
        points.pop_back();
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points.size() >= 3 ? Polygon{points} : Polygon{};
}

std::vector<Polygon> convexPieces(const CollisionShape& shape)
{
    std::vector<Polygon> pieces;
    for (const Trapezoid& part : partsOf(shape)) {
        Polygon piece{{part.top.from, part.top.to}};
        if (part.bottom.to.y > part.top.to.y)
            piece.points.push_back(part.bottom.to);
        if (part.bottom.from.y > part.top.from.y)
            piece.points.push_back(part.bottom.from);
        if (piece.points.size() >= 3 && part.right() > part.left())
            pieces.push_back(std::move(piece));
    }
    return pieces;
}

Result<MapShapes> mergeShapes(const TileMap& map, std::string_view group)
{
    const auto cover = [&](auto inside) { return coverCells({map.cols(), map.rows()}, map.tileSize(), inside); };
    MapShapes shapes;
    shapes.rectangles = cover([&](Cell cell) {
        return map.isSolidFor(cell, group) && (!map.isSpecial(cell) || map.tileAt(cell)->hasShape(Shape::Type::None));
    });
    shapes.ladders =
        cover([&](Cell cell) { return map.isSpecial(cell) && map.tileAt(cell)->hasShape(Shape::Type::Ladder); });
    if (std::ranges::any_of(map.tiles(), [](const auto& entry) { return entry.second.deadly; }))
        shapes.deadly = cover([&](Cell cell) {
            const Tile* tile = map.tileAt(cell);
            return tile && tile->deadly && tile->collisionShapes.empty();
        });
    for (const CollisionShape& shape : map.collisionShapes())
        addDrawn({.shape = &shape}, group, shapes.drawn);

    const std::size_t wholeCells = shapes.rectangles.size() + shapes.ladders.size() + shapes.deadly.size();
    ShapedTiles shaped;
    for (const Cell cell : map.range()) {
        if (const auto collider = map.isSpecial(cell) ? colliderAt(map, cell, group) : std::nullopt)
            shaped.add(*collider);
        if (const Tile* tile = map.isSpecial(cell) ? map.tileAt(cell) : nullptr) {
            for (const CollisionShape& shape : tile->collisionShapes)
                addDrawn({.shape = &shape, .tile = tile, .origin = map.boundsOf(cell).position()}, group, shapes.drawn);
        }
        if (wholeCells + shaped.count() + shapes.drawn.size() > kMostMapShapes)
            return Error{.cause = concat("the map's collision is past the limit of ", kMostMapShapes, " shapes")};
    }
    shaped.moveInto(shapes);
    shapes.outlines = traceOutlines(shapes.rectangles, shapes.slopes);
    return shapes;
}

} // namespace tilestep
