#include "room_margin.h"

#include "tile_merger.h"

#include <cmath>

namespace tilestep {
namespace {

/// What a cell holds, as shapes in its map's pixels. A mask becomes its bounds, and a ledge that is not one-way a wall.
std::vector<CollisionShape> shapesOfCell(const TileMap& map, Cell cell)
{
    using Role = CollisionShape::Role;
    static const Tile plain;
    const Tile& tile = map.tileAt(cell) ? *map.tileAt(cell) : plain;
    const Shape& shape = tile.shape;
    const Box area = map.boundsOf(cell);
    std::vector<CollisionShape> shapes;
    for (const CollisionShape& own : tile.collisionShapes)
        shapes.push_back(own.moved(area.position()));
    if (tile.hasShape(Shape::Type::Slope) && shape.left + shape.right > 0) {
        const double base = shape.ceiling ? area.y : area.bottom();
        const double up = shape.ceiling ? area.h : -area.h;
        shapes.push_back({.points = {{area.x, base},
                                     {area.x, base + up * shape.left},
                                     {area.right(), base + up * shape.right},
                                     {area.right(), base}}});
    } else if (tile.hasShape(Shape::Type::Mask) && !shape.mask.opaqueBounds().empty()) {
        shapes.push_back(CollisionShape::rectangle(shape.mask.opaqueBounds().moved(area.position())));
    } else if (tile.hasShape(Shape::Type::Ladder)) {
        shapes.push_back(CollisionShape::rectangle(area, Role::Ladder));
    } else if (tile.hasShape(Shape::Type::OneWay)
               || (tile.hasShape(Shape::Type::Ledge) && shape.direction == Side::Up)) {
        shapes.push_back(CollisionShape::rectangle(area, Role::OneWay));
    } else if (tile.hasShape(Shape::Type::Ledge) || (tile.hasShape(Shape::Type::None) && map.isSolid(cell))) {
        shapes.push_back(CollisionShape::rectangle(area));
    }
    for (CollisionShape& added : shapes)
        added.blocks = added.blocks ? added.blocks : tile.blocks;
    if (tile.deadly)
        shapes.push_back({.points = (shapes.empty() ? CollisionShape::rectangle(area) : shapes.front()).points,
                          .role = Role::Deadly});
    return shapes;
}

/// Up to four boxes for each.
std::vector<Box> partsOutside(const std::vector<Box>& boxes, const Box& hole)
{
    std::vector<Box> parts;
    for (const Box& box : boxes) {
        const Box cut = intersection(box, hole);
        if (cut.empty()) {
            parts.push_back(box);
            continue;
        }
        parts.push_back(Box::between(box.position(), {box.right(), cut.y}));
        parts.push_back(Box::between({box.x, cut.bottom()}, {box.right(), box.bottom()}));
        parts.push_back(Box::between({box.x, cut.y}, {cut.x, cut.bottom()}));
        parts.push_back(Box::between({cut.right(), cut.y}, {box.right(), cut.bottom()}));
    }
    std::erase_if(parts, [](const Box& part) { return part.empty(); });
    return parts;
}

class MarginBuilder {
public:
    MarginBuilder(const Project& project, int room, int width, bool knowsShapes)
        : m_own(project[room].level.map), m_width(width), m_knowsShapes(knowsShapes), m_merger(m_own),
          m_shapes(m_own.collisionShapes())
    {
        for (const int index : project.roomsNear(room, width * std::max(m_own.tileSize().x, m_own.tileSize().y))) {
            const Room& other = project[index];
            m_near.push_back({&other.level.map, other.level.map.bounds().at(shiftBetween(other, project[room])),
                              shareGrid(project[room], other)});
        }
    }

    TileMap build() &&
    {
        const CellRange all = m_own.range().grown(m_width);
        Grid ids(all.cols(), all.rows());
        for (Cell cell = all.first; cell.row <= all.last.row; ++cell.row) {
            for (cell.col = all.first.col; cell.col <= all.last.col; ++cell.col) {
                cell.col = m_own.range().contains(cell) ? m_own.cols() : cell.col;
                ids.set(cell - all.first, idOf(m_own.boundsOf(cell)));
            }
        }
        for (const Neighbour& other : m_near)
            addShapesOf(other, hull(m_own.boundsOf(all.first), m_own.boundsOf(all.last)));

        TileMap map = m_merger.hasAddedIds() ? m_merger.mapOf(m_own.grid(), m_own) : m_own;
        map.setPits(m_own.pits());
        if (m_shapes.size() != map.collisionShapes().size())
            map.setCollisionShapes(std::move(m_shapes));
        map.setMargin(std::move(ids), m_width);
        return map;
    }

private:
    struct Neighbour {
        const TileMap* map = nullptr;
        Box bounds; ///< in this room's pixels
        bool isOnGrid = true;
    };

    /// A room that is off the grid comes as shapes, for a player who knows those.
    [[nodiscard]] bool comesAsShapes(const Neighbour& other) const { return m_knowsShapes && !other.isOnGrid; }

    TileId idOf(const Box& cell)
    {
        const Vec2 middle = cell.centre();
        bool hasShapes = false;
        for (const Neighbour& other : m_near) {
            if (comesAsShapes(other))
                hasShapes = hasShapes || overlaps(cell, other.bounds);
            else if (other.bounds.contains(middle))
                return m_merger.idFor(*other.map, other.map->at(other.map->cellAt(middle - other.bounds.position())));
        }
        const bool isWall = !m_knowsShapes || !isPit(middle);
        if (hasShapes && isWall) {
            std::vector<Box> walls{cell};
            for (const Neighbour& other : m_near)
                walls = partsOutside(walls, other.bounds);
            for (const Box& wall : walls)
                m_shapes.push_back(CollisionShape::rectangle(wall));
        }
        return isWall && !hasShapes ? kOutside : m_merger.idFor(nullptr, false, 0);
    }

    /// A place that is in no room is what lies beyond this one if it is in line with that, and else beyond the nearest.
    [[nodiscard]] bool isPit(Vec2 point) const
    {
        const auto gapTo = [&](const Box& box) {
            return Vec2{std::max({box.x - point.x, point.x - box.right(), 0.0}),
                        std::max({box.y - point.y, point.y - box.bottom(), 0.0})};
        };
        Neighbour nearest{&m_own, m_own.bounds()};
        if (const Vec2 gap = gapTo(nearest.bounds); gap.x > 0 && gap.y > 0) {
            for (const Neighbour& other : m_near) {
                const double distance = gapTo(other.bounds).length();
                nearest = distance > 0 && distance < gapTo(nearest.bounds).length() ? other : nearest;
            }
        }
        return std::ranges::all_of(kSides, [&](Side side) {
            return nearest.map->pits().has(side)
                   || signOf(side) * (point[axisOf(side)] - nearest.bounds.edge(side)) <= 0;
        });
    }

    void addShapesOf(const Neighbour& other, const Box& within)
    {
        const Vec2 corner = other.bounds.position();
        const Box seen = within.moved(corner * -1);
        for (const CollisionShape& shape : other.map->collisionShapes()) {
            if (overlaps(shape.bounds().grown(1), seen))
                m_shapes.push_back(shape.moved(corner));
        }
        for (const Cell cell :
             comesAsShapes(other) ? other.map->cellsUnder(seen).clippedTo(other.map->range()) : CellRange{}) {
            if (m_own.bounds().contains(other.map->boundsOf(cell).centre() + corner))
                continue;
            for (const CollisionShape& shape : shapesOfCell(*other.map, cell))
                m_shapes.push_back(shape.moved(corner));
        }
    }

    const TileMap& m_own;
    int m_width;
    bool m_knowsShapes;
    TileMerger m_merger;
    std::vector<Neighbour> m_near;
    std::vector<CollisionShape> m_shapes;
};

} // namespace

bool shareGrid(const Room& a, const Room& b)
{
    const Vec2 cell = a.level.map.tileSize();
    const Vec2 shift = shiftBetween(a, b);
    return cell == b.level.map.tileSize() && std::fmod(shift.x, cell.x) == 0 && std::fmod(shift.y, cell.y) == 0;
}

std::optional<int> roomBeyond(const Project& project, int room, Vec2 point)
{
    const Room& own = project[room];
    if (!own.at || own.level.map.bounds().contains(point))
        return std::nullopt;
    for (int index = 0; index < project.size(); ++index) {
        const Room& other = project[index];
        if (other.at && other.layer == own.layer && other.level.map.bounds().contains(point + shiftBetween(own, other)))
            return index;
    }
    return std::nullopt;
}

int marginFor(const TileMap& map, Vec2 playerSize)
{
    constexpr int kCellsInAFrame = 8;
    constexpr double kMostCells = 64;
    return kCellsInAFrame
           + ceilToInt(
               std::min(std::max(playerSize.x / map.tileSize().x, playerSize.y / map.tileSize().y), kMostCells));
}

std::optional<TileMap> mapWithNeighbours(const Project& project, int room, Vec2 playerSize, bool knowsShapes)
{
    if (project.roomsNear(room).empty())
        return std::nullopt;
    return MarginBuilder(project, room, marginFor(project[room].level.map, playerSize), knowsShapes).build();
}

} // namespace tilestep
