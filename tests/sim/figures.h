#pragma once

#include <tilestep/geometry/polygon.h>
#include <tilestep/sim/queries.h>

// The queries again, as plainly as can be: a level is a list of outlines, and every edge of each is tried. It knows
// nothing of ties, so it is right only for rays and boxes that line up with nothing.

namespace tilestep::test {

struct Figure {
    QueryTarget target;
    std::vector<Vec2> points; ///< clockwise, for a tile or an entity
    bool isLine = false;
    bool isSolid = true;
    std::vector<Segment> gates; ///< of what is not solid: edges that stop what comes from their left

    [[nodiscard]] std::vector<Segment> edges() const
    {
        std::vector<Segment> all;
        for (std::size_t index = isLine ? 1 : 0; index < points.size(); ++index)
            all.push_back({points[(index + points.size() - 1) % points.size()], points[index]});
        return all;
    }
};

inline std::vector<Vec2> cornersOf(const Box& box)
{
    return CollisionShape::rectangle(box).points;
}

inline double crossOf(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/// When a point that moves by `delta` crosses an edge.
inline std::optional<double> crossingOf(Vec2 from, Vec2 delta, const Segment& edge)
{
    const double divisor = crossOf(delta, edge.to - edge.from);
    if (divisor == 0)
        return std::nullopt;
    const double time = crossOf(edge.from - from, edge.to - edge.from) / divisor;
    const double along = crossOf(edge.from - from, delta) / divisor;
    return time >= 0 && time <= 1 && along >= 0 && along <= 1 ? std::optional(time) : std::nullopt;
}

class Figures {
public:
    /// One-way shapes must be lines, and no shape may be a ladder.
    explicit Figures(const Level& level)
    {
        const TileMap& map = level.map;
        for (const Cell cell : map.range())
            addCell(map, cell);
        addShapes(map, map.collisionShapes(), std::nullopt);
        for (const Side side : kSides) {
            const Box all = map.bounds().grown(1e4);
            const double edge = map.bounds().edge(side) - (signOf(side) < 0 ? all.size()[axisOf(side)] : 0);
            if (!map.pits().has(side))
                m_all.push_back(
                    {{.kind = QueryTarget::Kind::Edge, .side = side}, cornersOf(all.at(axisOf(side), edge))});
        }
        for (int index = 0; index < level.entities.size(); ++index) {
            const Entity& entity = level.entities[index];
            const QueryTarget target{.kind = QueryTarget::Kind::Entity, .index = index};
            if (entity.mask)
                addPixels(target, *entity.mask, {std::floor(entity.box.x), std::floor(entity.box.y), 1e3, 1e3});
            else if (entity.oneWay)
                addOpenBox(target, entity.box, {Side::Up});
            else
                m_all.push_back({target, cornersOf(entity.box)});
        }
    }

    /// All that a ray meets, in no order.
    [[nodiscard]] std::vector<QueryHit> alongRay(Vec2 from, Vec2 delta) const
    {
        std::vector<QueryHit> hits;
        for (const Figure& figure : m_all) {
            if (figure.isSolid && !figure.isLine && Polygon{figure.points}.contains(from))
                hits.push_back({.target = figure.target, .inside = true});
            for (const Segment& edge : figure.isSolid ? figure.edges() : figure.gates) {
                const auto time = crossingOf(from, delta, edge);
                if (time && (figure.isSolid || crossOf(edge.to - edge.from, delta) > 0))
                    hits.push_back({.time = *time, .normal = normalAgainst(edge, delta), .target = figure.target});
            }
        }
        return hits;
    }

    /// All that is solid on a box's way. Either a corner of the box meets an edge, or a corner meets an edge of it.
    [[nodiscard]] std::vector<QueryHit> alongSweep(const Box& box, Vec2 delta) const
    {
        const Figure mover{.points = cornersOf(box)};
        std::vector<QueryHit> hits;
        for (const Figure& figure : m_all) {
            if (!figure.isSolid || !isNear(figure, box.swept(delta)))
                continue;
            if (overlaps(figure, box))
                hits.push_back({.target = figure.target, .inside = true});
            const auto addCrossings = [&](const Figure& corners, Vec2 way, const Figure& edges) {
                for (const Segment& edge : edges.edges()) {
                    for (const Vec2 corner : corners.points) {
                        if (const auto time = crossingOf(corner, way, edge))
                            hits.push_back(
                                {.time = *time, .normal = normalAgainst(edge, delta), .target = figure.target});
                    }
                }
            };
            addCrossings(mover, delta, figure);
            addCrossings(figure, delta * -1, mover);
        }
        return hits;
    }

    [[nodiscard]] std::vector<QueryTarget> in(const Box& area, bool solidOnly) const
    {
        std::vector<QueryTarget> found;
        for (const Figure& figure : m_all) {
            if ((figure.isSolid || !solidOnly) && overlaps(figure, area)
                && std::ranges::count(found, figure.target) == 0)
                found.push_back(figure.target);
        }
        return found;
    }

private:
    static Vec2 normalAgainst(const Segment& edge, Vec2 delta)
    {
        const Vec2 run = edge.to - edge.from;
        return Vec2{run.y, -run.x} / std::copysign(run.length(), crossOf(run, delta));
    }

    static bool isNear(const Figure& figure, const Box& area)
    {
        return tilestep::overlaps(CollisionShape{.points = figure.points}.bounds(), area.grown(1));
    }

    static bool overlaps(const Figure& figure, const Box& box)
    {
        if (!isNear(figure, box))
            return false;
        for (const Segment& edge : figure.edges()) {
            for (const Segment& side : Figure{.points = cornersOf(box)}.edges()) {
                if (box.contains(edge.from) || crossingOf(edge.from, edge.to - edge.from, side))
                    return true;
            }
        }
        return !figure.isLine && Polygon{figure.points}.contains(box.centre());
    }

    void addOpenBox(const QueryTarget& target, const Box& box, Contacts closed)
    {
        Figure figure{.target = target, .points = cornersOf(box), .isSolid = false};
        const std::array sides{Side::Left, Side::Up, Side::Right, Side::Down};
        for (std::size_t index = 0; index < sides.size(); ++index) {
            if (closed.has(sides[index]))
                figure.gates.push_back(figure.edges()[index]);
        }
        m_all.push_back(figure);
    }

    void addPixels(const QueryTarget& target, const Mask& mask, const Box& frame)
    {
        for (const Cell pixel : CellRange{{}, {mask.width() - 1, mask.height() - 1}}) {
            if (mask.at(pixel.col, pixel.row) && pixel.col < frame.w && pixel.row < frame.h)
                m_all.push_back({target, cornersOf({frame.x + pixel.col, frame.y + pixel.row, 1, 1})});
        }
    }

    void addShapes(const TileMap& map, const std::vector<CollisionShape>& shapes, std::optional<Cell> cell)
    {
        for (int index = 0; index < std::ssize(shapes); ++index) {
            const CollisionShape shape = shapes[index].moved(cell ? map.boundsOf(*cell).position() : Vec2{});
            Figure figure{{QueryTarget::Kind::Shape, cell, index},
                          shape.points,
                          shape.isLine,
                          shape.role == CollisionShape::Role::Solid};
            const double steepest = std::max(2.0, map.tileSize().y / map.tileSize().x) * (1 + 1e-9);
            for (const auto& [from, to] : figure.edges()) {
                if (shape.role == CollisionShape::Role::OneWay
                    && std::abs(to.y - from.y) <= steepest * std::abs(to.x - from.x))
                    figure.gates.push_back(from.x < to.x ? Segment{from, to} : Segment{to, from});
            }
            m_all.push_back(figure);
        }
    }

    void addCell(const TileMap& map, Cell cell)
    {
        const Box box = map.boundsOf(cell);
        const QueryTarget target{.cell = cell};
        const Tile tile = map.tileAt(cell) ? *map.tileAt(cell) : Tile{};
        const Shape& shape = tile.shape;
        if (!tile.collisionShapes.empty())
            return addShapes(map, tile.collisionShapes, cell);
        switch (shape.type) {
        case Shape::Type::None:
            if (map.isSolid(cell))
                m_all.push_back({target, cornersOf(box)});
            else if (map.tileAt(cell))
                addOpenBox(target, box, {});
            break;
        case Shape::Type::Slope: {
            const double base = shape.ceiling ? box.y : box.bottom();
            const double height = shape.ceiling ? box.h : -box.h;
            if (shape.left > 0 || shape.right > 0)
                m_all.push_back({target,
                                 {{box.x, base},
                                  {box.x, base + shape.left * height},
                                  {box.right(), base + shape.right * height},
                                  {box.right(), base}}});
            break;
        }
        case Shape::Type::OneWay: addOpenBox(target, box, {Side::Up}); break;
        case Shape::Type::Ladder:
            addOpenBox(target, box, map.at(cell - Cell{0, 1}) == map.at(cell) ? Contacts{} : Contacts{Side::Up});
            break;
        case Shape::Type::Ledge: {
            Contacts closed = Contacts::all();
            closed.set(opposite(shape.direction), false);
            addOpenBox(target, box, closed);
            break;
        }
        case Shape::Type::Mask: addPixels(target, shape.mask, box); break;
        }
    }

    std::vector<Figure> m_all;
};

} // namespace tilestep::test
