#include "atlas_map.h"

#include <tilestep/sim/room_margin.h>
#include <tilestep/sim/tile_merger.h>

#include <cmath>

namespace tilestep {
namespace {

/// The rooms that come within `distance` of `first`, or of each other.
std::vector<int> clusterFrom(const Project& project, int first, double distance, std::vector<bool>& isTaken)
{
    std::vector<int> cluster{first};
    isTaken[first] = true;
    for (std::size_t next = 0; next < cluster.size(); ++next) {
        for (const int other : project.roomsNear(cluster[next], distance)) {
            if (!isTaken[other])
                cluster.push_back(other);
            isTaken[other] = true;
        }
    }
    return cluster;
}

} // namespace

class AtlasMap::Painter {
public:
    Painter(AtlasMap& atlas, const Simulation& simulation, Cell size, int margin)
        : m_atlas(atlas), m_simulation(simulation), m_merger(atlas.m_map), m_ids(size.col, size.row),
          m_kinds(size.col, size.row), m_margin(margin)
    {
    }

    TileMap paint() &&
    {
        const Vec2 body = m_simulation.actors().front().size;
        const Vec2 cell = m_atlas.m_map.tileSize();
        const int touched = std::min(ceilToInt(std::max(body.x / cell.x, body.y / cell.y)) + 2, m_margin);
        for (int room = 0; room < m_atlas.m_project.size(); ++room)
            paintRoom(room);
        for (int room = 0; room < m_atlas.m_project.size(); ++room)
            paintRim(room, touched);

        // Further out the player is dead, so it does not matter whose pit it is.
        const Tile deadly{.deadly = true};
        const TileId ground = m_merger.idFor(&deadly, true, 0);
        for (int room = 0; room < m_atlas.m_project.size(); ++room)
            forRim(room, m_margin, [&](Cell beyond) {
                if (m_kinds.at(beyond) == Unknown)
                    m_ids.set(beyond, ground);
            });
        TileMap map = m_merger.mapOf(std::move(m_ids), m_atlas.m_map);
        map.setCollisionShapes(std::move(m_shapes));
        return map;
    }

private:
    enum Kind : std::uint8_t { Unknown, InRoom, Wall, Pit };

    [[nodiscard]] CellRange cellsOf(int room) const
    {
        return m_atlas.m_map.cellsUnder(m_atlas.m_bounds[room].grown(-0.5));
    }

    template <typename Visit>
    void forRim(int room, int width, Visit visit) const
    {
        const CellRange inner = cellsOf(room);
        for (const Cell cell : m_atlas.m_bounds[room].empty() ? CellRange{} : inner.grown(width)) {
            if (!inner.contains(cell))
                visit(cell);
        }
    }

    void paintRoom(int room)
    {
        const TileMap& map = m_atlas.m_project[room].level.map;
        const Box& bounds = m_atlas.m_bounds[room];
        std::pair<TileId, TileId> last{kOutside, kOutside};
        for (const Cell cell : bounds.empty() ? CellRange{} : cellsOf(room)) {
            if (const TileId id = map.at(m_atlas.cellIn(room, cell)); id != last.first)
                last = {id, m_merger.idFor(map, id)};
            m_atlas.m_isExact = m_atlas.m_isExact && m_kinds.at(cell) == Unknown;
            m_ids.set(cell, last.second);
            m_kinds.set(cell, InRoom);
        }
        for (const CollisionShape& shape : map.collisionShapes()) {
            m_atlas.m_isExact = m_atlas.m_isExact && hull(shape.bounds(), map.bounds()) == map.bounds();
            m_shapes.push_back(shape.moved(bounds.position()));
        }
    }

    void paintRim(int room, int width)
    {
        const Simulation there = m_simulation.inRoom(room);
        const TileMap& seen = *there.actors().front().map;
        const TileId empty = m_merger.idFor(nullptr, false, 0);
        forRim(room, width, [&](Cell cell) {
            const Cell own = m_atlas.cellIn(room, cell);
            const auto isWalled = [&](Side side) {
                return !seen.pits().has(side)
                       && signOf(side) * (seen.boundsOf(own).centre()[axisOf(side)] - seen.bounds().edge(side)) > 0;
            };
            const bool isSeen = seen.range().contains(own);
            const Kind kind = (isSeen ? seen.at(own) == kOutside : std::ranges::any_of(kSides, isWalled)) ? Wall : Pit;
            const std::int32_t known = m_kinds.at(cell);
            m_atlas.m_isExact = m_atlas.m_isExact && (known == InRoom ? isSeen : known == Unknown || known == kind);
            if (known == Unknown || (known == Wall && kind == Pit)) {
                m_kinds.set(cell, kind);
                m_ids.set(cell, kind == Wall ? kOutside : empty);
            }
        });
    }

    AtlasMap& m_atlas;
    const Simulation& m_simulation;
    TileMerger m_merger;
    Grid m_ids;
    Grid m_kinds;
    int m_margin;
    std::vector<CollisionShape> m_shapes;
};

AtlasMap::AtlasMap(const Simulation& simulation)
    : m_project(*simulation.project()), m_bounds(m_project.size()), m_map(m_project[m_project.start].level.map)
{
    for (int room = 0; room < m_project.size(); ++room)
        m_neighbours.push_back(m_project.roomsNear(room));
    const int margin = marginFor(m_map, simulation.actors().front().size);
    m_map = Painter(*this, simulation, layOut(margin), margin).paint();
}

Cell AtlasMap::layOut(int margin)
{
    constexpr int kColumnsInARow = 2048;
    const Vec2 cell = m_map.tileSize();
    std::vector<bool> isTaken(m_project.size());
    Cell corner;
    Cell size;
    for (int first = 0; first < m_project.size(); ++first) {
        if (isTaken[first])
            continue;
        const std::vector<int> cluster = clusterFrom(m_project, first, 2 * margin * cell.length(), isTaken);
        Box all;
        for (const int room : cluster) {
            const Room& placed = m_project[room];
            m_bounds[room] =
                placed.level.map.bounds().at(room == first ? Vec2{} : shiftBetween(placed, m_project[first]));
            all = hull(all, m_bounds[room]);
            m_isExact = m_isExact && (placed.level.map.tileSize() == cell || m_bounds[room].empty())
                        && (room == first || shareGrid(placed, m_project[first]));
        }
        const CellRange cells = m_map.cellsUnder(all).grown(margin + 1);
        corner = corner.col + cells.cols() > kColumnsInARow ? Cell{0, size.row} : corner;
        for (const int room : cluster)
            m_bounds[room] = m_bounds[room].moved(m_map.boundsOf(corner - cells.first).position());
        corner.col += cells.cols();
        size = {std::max(size.col, corner.col), std::max(size.row, corner.row + cells.rows())};
    }
    return size;
}

int AtlasMap::roomOf(Cell cell) const
{
    const Vec2 point = m_map.boundsOf(cell).centre();
    const auto distanceTo = [&](const Box& box) {
        return box.empty()
                   ? HUGE_VAL
                   : std::max({box.x - point.x, point.x - box.right(), box.y - point.y, point.y - box.bottom()});
    };
    return static_cast<int>(std::ranges::min_element(m_bounds, {}, distanceTo) - m_bounds.begin());
}

Cell AtlasMap::cellOf(int room, Cell inRoom) const
{
    return m_map.cellAt(m_project[room].level.map.boundsOf(inRoom).centre() + m_bounds[room].position());
}

Cell AtlasMap::cellIn(int room, Cell onAtlas) const
{
    return m_project[room].level.map.cellAt(m_map.boundsOf(onAtlas).centre() - m_bounds[room].position());
}

Grid AtlasMap::cut(const Grid& whole, int room) const
{
    const TileMap& map = m_project[room].level.map;
    Grid part(map.cols(), map.rows());
    for (const Cell cell : map.range()) {
        if (const std::int32_t value = whole.at(cellOf(room, cell)))
            part.set(cell, value);
    }
    return part;
}

bool AtlasMap::hasAnyIn(const Grid& whole, int room) const
{
    const CellRange cells = m_map.cellsUnder(m_bounds[room]).clippedTo(whole.range());
    return !m_bounds[room].empty() && !cells.empty() && whole.distinctValues(cells) != std::vector<std::int32_t>{0};
}

} // namespace tilestep
