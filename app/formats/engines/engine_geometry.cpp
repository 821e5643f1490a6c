#include "engine_geometry.h"

#include "formats/lasting_solids.h"
#include "shape_pieces.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace tilestep {
namespace {

/// Sorts the pieces of collision shapes into an EngineGeometry.
class ShapeSorter {
public:
    ShapeSorter(EngineGeometry& geometry, double plankDepth) : m_geometry(geometry), m_plankDepth(plankDepth) {}

    void add(const CollisionShape& shape)
    {
        using ShapeRole = CollisionShape::Role;
        m_geometry.hasLines = m_geometry.hasLines || (shape.isLine && shape.role == ShapeRole::Solid);
        for (Polygon& piece : convexPiecesOfShape(shape)) {
            if (shape.role == ShapeRole::Solid)
                addSolid(std::move(piece));
            else if (shape.role == ShapeRole::Deadly)
                m_geometry.deadly.push_back(boundsOfPiece(piece));
            else if (shape.role == ShapeRole::OneWay)
                addTop(piece.points[0], piece.points[1]);
            else
                addLadder(piece);
        }
    }

    void finish()
    {
        m_geometry.hasSlopingOneWay = !m_slopingTops.empty();
        const Staircase tops = staircaseOf(m_slopingTops);
        m_geometry.oneWay.insert(m_geometry.oneWay.end(), tops.steps.begin(), tops.steps.end());
        for (const Box& ladder : m_ladders) {
            if (!m_ladderFeet.contains({ladder.y, ladder.x, ladder.w}))
                addTop(ladder.position(), {ladder.right(), ladder.y});
        }
    }

private:
    void addSolid(Polygon piece)
    {
        if (isUprightRectangle(piece))
            m_geometry.solids.push_back(boundsOfPiece(piece));
        else
            m_geometry.slopes.push_back(std::move(piece));
    }

    void addTop(Vec2 left, Vec2 right)
    {
        const Vec2 depth{0, m_plankDepth};
        if (left.y == right.y)
            m_geometry.oneWay.push_back(Box::between(left, right + depth));
        else if (left.x != right.x)
            m_slopingTops.push_back({{left, right, right + depth, left + depth}});
    }

    /// Only the highest of a stack of ladders can be stood on.
    void addLadder(const Polygon& piece)
    {
        const Box box = boundsOfPiece(piece);
        m_geometry.ladders.push_back(box);
        m_ladders.push_back(box);
        m_ladderFeet.insert({box.bottom(), box.x, box.w});
    }

    EngineGeometry& m_geometry;
    double m_plankDepth;
    std::vector<Polygon> m_slopingTops;
    std::vector<Box> m_ladders;
    std::set<std::array<double, 3>> m_ladderFeet;
};

TileMap withoutWholeBlocks(TileMap map, std::string_view group)
{
    std::set<TileId> solidIds = map.solidIds();
    std::erase_if(solidIds, [&](TileId id) { return isWholeBlock(map, id, group); });
    map.setSolidIds(std::move(solidIds));
    return map;
}

/// A wall outside each side that is no pit.
void addEdgeWalls(const TileMap& map, std::vector<Box>& solids)
{
    const double depth = 4 * std::max(map.tileSize().x, map.tileSize().y);
    const Box all = map.bounds();
    const std::array<std::pair<Side, Box>, 4> walls{{{Side::Left, {-depth, -depth, depth, all.h + 2 * depth}},
                                                     {Side::Right, {all.w, -depth, depth, all.h + 2 * depth}},
                                                     {Side::Up, {0, -depth, all.w, depth}},
                                                     {Side::Down, {0, all.h, all.w, depth}}}};
    for (const auto& [side, wall] : walls) {
        if (!map.pits().has(side) && !wall.empty())
            solids.push_back(wall);
    }
}

} // namespace

bool isWholeBlock(const TileMap& map, TileId id, std::string_view group)
{
    const Tile* tile = map.tile(id);
    const bool isPlain = !tile || (tile->hasShape(Shape::Type::None) && tile->blocksGroup(group));
    return id == kOutside || (isPlain && map.solidIds().contains(id));
}

Result<EngineGeometry> engineGeometry(const Level& level, std::string_view group, bool withBlocks)
{
    const TileMap& map = level.map;
    auto tiles = mergeShapes(withBlocks ? map : withoutWholeBlocks(map, group), group);
    if (!tiles)
        return tiles.error();
    EngineGeometry geometry{.solids = std::move(tiles->rectangles),
                            .slopes = std::move(tiles->slopes),
                            .ladders = std::move(tiles->ladders),
                            .deadly = std::move(tiles->deadly),
                            .ledges = std::move(tiles->ledges)};
    // Deep enough that an engine which tests only where a body ends up still pushes it out upward.
    const double plankDepth = std::ceil(map.tileSize().y / 2);
    for (const Segment& top : tiles->oneWay)
        geometry.oneWay.push_back(Box::between(top.from, top.to + Vec2{0, plankDepth}));

    ShapeSorter sorter(geometry, plankDepth);
    for (const CollisionShape& shape : tiles->drawn)
        sorter.add(shape);
    sorter.finish();

    const LastingSolids lasting(level);
    for (const Entity& entity : *level.entities) {
        if (entity.controller == "static" && lasting.contains(entity) && !entity.box.empty())
            (entity.oneWay ? geometry.oneWay : geometry.solids).push_back(entity.box);
    }
    addEdgeWalls(map, geometry.solids);
    return geometry;
}

} // namespace tilestep
