#include "true_geometry.h"

#include <tilestep/sim/rules.h>
#include <tilestep/world/wall_lookup.h>

namespace tilestep {
namespace {

/// All of a box but the rim in which an overlap does not count.
Box coreOf(const Box& box)
{
    return box.grown(-std::min({TrueGeometry::kTolerance, box.w / 2.5, box.h / 2.5}));
}

/// The whole pixels or cells that an area reaches into, for a resolver that tells no finer places apart.
Box roundedOut(const Box& area, Resolver::Grain grain, const TileMap& map)
{
    if (grain == Resolver::Grain::Continuous)
        return area;
    const Vec2 unit = grain == Resolver::Grain::Cell ? map.tileSize() : Vec2{1, 1};
    return Box::between({std::floor(area.x / unit.x) * unit.x, std::floor(area.y / unit.y) * unit.y},
                        {std::ceil(area.right() / unit.x) * unit.x, std::ceil(area.bottom() / unit.y) * unit.y});
}

/// A slope's height in pixels at `x`.
double slopeHeight(const Shape& slope, const Box& cell, double x)
{
    return cell.h * (slope.left + (slope.right - slope.left) * std::clamp((x - cell.x) / cell.w, 0.0, 1.0));
}

/// The part of a cell between two columns that a slope fills to `height`.
Box slopeColumn(const Shape& slope, const Box& cell, double left, double right, double height)
{
    return {left, slope.ceiling ? cell.y : cell.bottom() - height, right - left, height};
}

Box maskBoundsIn(const Mask& mask, const Box& cell)
{
    if (mask.width() <= cell.w && mask.height() <= cell.h)
        return mask.opaqueBounds().moved(cell.position());
    return Mask(floorToInt(cell.w), floorToInt(cell.h), [&](int x, int y) { return mask.at(x, y); })
        .opaqueBounds()
        .moved(cell.position());
}

bool overlapsShape(const Box& box, const Shape& shape, const Box& cell)
{
    Box solid = cell;
    if (shape.type == Shape::Type::Slope)
        solid = slopeColumn(shape, cell, cell.x, cell.right(),
                            std::max(slopeHeight(shape, cell, box.x), slopeHeight(shape, cell, box.right())));
    else if (shape.type == Shape::Type::Mask)
        solid = maskBoundsIn(shape.mask, cell);
    return !solid.empty() && overlaps(box, solid);
}

bool coversPixelOf(const Silhouette& silhouette, const Shape& shape, const Box& cell)
{
    if (shape.type == Shape::Type::None)
        return silhouette.countIn(cell) > 0;
    const Box common = intersection(silhouette.bounds(), cell);
    const Pixel corner = Pixel::containing(cell.position());
    for (Pixel pixel = Pixel::containing(common.position()); pixel.y < common.bottom(); ++pixel.y) {
        for (pixel.x = floorToInt(common.x); pixel.x < common.right(); ++pixel.x) {
            const double depth = shape.ceiling ? pixel.y + 0.5 - cell.y : cell.bottom() - pixel.y - 0.5;
            const bool solid = shape.type == Shape::Type::Mask
                                   ? shape.mask.at(pixel.x - corner.x, pixel.y - corner.y)
                                   : depth < slopeHeight(shape, cell, pixel.x + 0.5) - TrueGeometry::kTolerance;
            if (solid && silhouette.covers(pixel))
                return true;
        }
    }
    return false;
}

using CellContents = WallLookup::Contents;

/// What `cells` hold, which are within the map's range.
CellContents contentsOfCells(const TileMap& map, const CellRange& cells)
{
    if (cells.empty())
        return CellContents::Nothing;
    const bool hasMargin = map.range().first != Cell{};
    return hasMargin ? CellContents::Anything : WallLookup(map).contentsOf(cells);
}

} // namespace

const Resolver* builtInBehind(const Resolver& resolver)
{
    using Function = Resolution (*)(const TileMap&, const Move&, Tracer);
    const auto* function = resolver.resolve.target<Function>();
    for (const Resolver& ours : Rules::builtIn().resolvers) {
        if (function && *function == *ours.resolve.target<Function>())
            return &ours;
    }
    return nullptr;
}

const Shape* TrueGeometry::solidShapeAt(Cell cell) const
{
    static const Shape full;
    if (!m_map.isSpecial(cell))
        return m_map.isSolid(cell) && (m_move.options.outsideSolid || m_map.at(cell) != kOutside) ? &full : nullptr;
    const Tile& tile = *m_map.tileAt(cell);
    if (!tile.blocksGroup(m_move.group))
        return nullptr;
    if (!m_resolver.knowsShapes || tile.hasShape(Shape::Type::None))
        return m_map.isSolid(cell) ? &full : nullptr;
    if (!tile.collisionShapes.empty())
        return nullptr;
    const bool hasArea = tile.shape.type == Shape::Type::Slope
                             ? tile.shape.left + tile.shape.right > 0
                             : !maskBoundsIn(tile.shape.mask, m_map.boundsOf(cell)).empty();
    if (!hasArea)
        return nullptr;
    return m_resolver.grain == Resolver::Grain::Cell ? &full : &tile.shape;
}

bool TrueGeometry::leavesMap(const Box& area, bool pitsAreOpen) const
{
    const Box map = m_map.bounds();
    if (area.x >= map.x && area.y >= map.y && area.right() <= map.right() && area.bottom() <= map.bottom())
        return false;
    return m_move.options.outsideSolid && std::ranges::any_of(kSides, [&](Side side) {
               return signOf(side) * (area.edge(side) - map.edge(side)) > kTolerance
                      && !(pitsAreOpen && m_map.pits().has(side));
           });
}

bool TrueGeometry::isOutOfBounds(const Box& box) const
{
    return !footprint(box).empty() && leavesMap(footprint(box), true);
}

bool TrueGeometry::isFree(const Box& box) const
{
    return (footprint(box).empty() || !leavesMap(footprint(box), m_resolver.knowsShapes)) && !isEmbedded(box);
}

bool TrueGeometry::isEmbedded(const Box& box) const
{
    const bool byPixel = m_resolver.grain == Resolver::Grain::Pixel;
    const Box inner = coreOf(footprint(box));
    for (const Cell cell : m_map.cellsUnder(inner).clippedTo(m_map.range())) {
        const Shape* shape = solidShapeAt(cell);
        if (shape
            && (byPixel ? coversPixelOf({box, m_move.mask}, *shape, m_map.boundsOf(cell))
                        : overlapsShape(inner, *shape, m_map.boundsOf(cell))))
            return true;
    }
    return overlapsObstacle(box) || overlapsCollisionShape(box);
}

bool TrueGeometry::overlapsCollisionShape(const Box& box) const
{
    const Box body = footprint(box);
    if (body.empty() || !m_shapes.overlapsSolid(coreOf(body)))
        return false;
    if (m_resolver.grain != Resolver::Grain::Pixel || !m_move.mask)
        return true;
    const Silhouette silhouette(box, m_move.mask);
    for (Pixel pixel = Pixel::containing(body.position()); pixel.y < body.bottom(); ++pixel.y) {
        for (pixel.x = floorToInt(body.x); pixel.x < body.right(); ++pixel.x) {
            if (silhouette.covers(pixel) && m_shapes.overlapsSolid(coreOf(Box{0, 0, 1, 1}.at(pixel.corner()))))
                return true;
        }
    }
    return false;
}

bool TrueGeometry::overlapsObstacle(const Box& box) const
{
    return std::ranges::any_of(m_move.obstacles, [&](const Box& obstacle) {
        return m_resolver.grain == Resolver::Grain::Pixel
                   ? Silhouette(box, m_move.mask).countOn({obstacle, nullptr}) > 0
                   : overlaps(coreOf(box), obstacle);
    });
}

bool TrueGeometry::touchesObstacle(const Box& area) const
{
    return std::ranges::any_of(
        m_move.obstacles, [&](const Box& obstacle) { return overlaps(area, m_resolver.footprint(m_map, obstacle)); });
}

bool TrueGeometry::mayBlockOneWay(Cell cell, Side side) const
{
    if (!m_resolver.knowsShapes || !m_map.isSpecial(cell) || !m_map.tileAt(cell)->collisionShapes.empty())
        return false;
    const Shape::Type type = m_map.tileAt(cell)->shape.type;
    return type == Shape::Type::Ledge
           || (side == Side::Down && (type == Shape::Type::OneWay || type == Shape::Type::Ladder));
}

bool TrueGeometry::mayBlock(const Box& area, Side side) const
{
    const CellRange cells = m_map.cellsUnder(area).clippedTo(m_map.range());
    const CellContents contents = contentsOfCells(m_map, cells);
    if (contents == CellContents::Walls && m_move.options.outsideSolid)
        return true;
    for (const Cell cell : contents == CellContents::Nothing ? CellRange() : cells) {
        if ((m_map.isSolid(cell) || m_map.isSpecial(cell)) && (solidShapeAt(cell) || mayBlockOneWay(cell, side)))
            return true;
    }
    return leavesMap(area, m_resolver.knowsShapes) || touchesObstacle(area)
           || (m_shapes.any() && m_shapes.mayBlock(roundedOut(area, m_resolver.grain, m_map), side, 2 * kTolerance));
}

bool TrueGeometry::mayClimb(const Box& area) const
{
    if (!m_resolver.knowsShapes || m_resolver.grain == Resolver::Grain::Cell || m_move.delta.x == 0)
        return false;
    const CellRange cells = m_map.cellsUnder(area.grown(2 * kTolerance)).clippedTo(m_map.range());
    for (const Cell cell : contentsOfCells(m_map, cells) == CellContents::Anything ? cells : CellRange()) {
        if (m_map.isSpecial(cell) && m_map.tileAt(cell)->hasShape(Shape::Type::Slope))
            return true;
    }
    return m_move.options.stepUp > 0 || m_shapes.hasRamp(area.grown(2 * kTolerance));
}

bool TrueGeometry::maySlide(const Box& area) const
{
    if (!m_shapes.any() || m_resolver.grain != Resolver::Grain::Continuous || m_move.delta.y == 0)
        return false;
    // A wall may have sent the box back from further than it ended, and higher or lower on a ramp.
    const Box way = hull(area, m_move.box.swept({m_move.delta.x, 0}));
    const double rise = mayClimb(way) ? std::abs(m_move.delta.x) * m_shapes.steepest() + m_move.options.stepUp : 0;
    return m_shapes.hasSlantedWall(way.swept({0, -rise}).swept({0, rise}).grown(2 * kTolerance));
}

std::optional<Box> TrueGeometry::surfaceIn(Cell cell, const Box& area, Side side) const
{
    const Box bounds = m_map.boundsOf(cell);
    const auto faceOf = [side](const Box& solid) { return Box{solid.x, solid.edge(opposite(side)), solid.w, 0}; };
    const Shape* shape = solidShapeAt(cell);
    if (!shape)
        return mayBlockOneWay(cell, side) ? std::optional(faceOf(bounds)) : std::nullopt;
    if (shape->type == Shape::Type::Mask) {
        const Box solid = maskBoundsIn(shape->mask, bounds);
        return m_resolver.grain == Resolver::Grain::Pixel ? solid : faceOf(solid);
    }
    if (shape->type != Shape::Type::Slope || shape->ceiling != (side == Side::Up))
        return faceOf(bounds);
    const auto faceAt = [&](double x) {
        return faceOf(slopeColumn(*shape, bounds, bounds.x, bounds.right(), slopeHeight(*shape, bounds, x)));
    };
    return hull(faceAt(area.x), faceAt(area.right()));
}

bool TrueGeometry::hasSurface(const Box& area, Side side, double shift) const
{
    // To a resolver that sees pixels, a slope is rounded to them, and any row of the mover may be what touches.
    const bool byPixel = m_resolver.grain == Resolver::Grain::Pixel;
    const Box edge = byPixel ? area : Box{area.x, area.edge(side), area.w, 0};
    const Box band = edge.swept({0, shift}).grown(kTolerance + (byPixel ? 1 : 0));

    for (const Cell cell : m_map.cellsUnder(band).clippedTo(m_map.range())) {
        if (const auto surface = surfaceIn(cell, band, side); surface && overlaps(band, *surface))
            return true;
    }
    const auto crossesBand = [&](double y) { return y >= band.y && y <= band.bottom(); };
    return m_shapes.hasSurface(band, side) || crossesBand(m_map.bounds().edge(side))
           || std::ranges::any_of(m_move.obstacles, [&](const Box& obstacle) {
                  const Box solid = m_resolver.footprint(m_map, obstacle);
                  return overlaps(band, solid) && crossesBand(solid.edge(opposite(side)));
              });
}

bool TrueGeometry::holdsFromAbove(Cell cell) const
{
    const Tile* tile = m_map.tileAt(cell);
    if (!mayBlockOneWay(cell, Side::Down) || !tile->blocksGroup(m_move.group))
        return false;
    if (tile->shape.type == Shape::Type::Ledge)
        return tile->shape.direction != Side::Down;
    const Tile* above = m_map.tileAt(cell - Cell{0, 1});
    const bool isRung = tile->shape.type == Shape::Type::Ladder && above && above->hasShape(Shape::Type::Ladder);
    return !isRung && !m_move.options.dropThrough;
}

bool TrueGeometry::hasGroundFor(const Box& box) const
{
    const Box body = footprint(box);
    const Box lower = box.moved({0, 1});
    const bool byPixel = m_resolver.grain == Resolver::Grain::Pixel;
    for (const Cell cell : m_map.cellsUnder({body.x, body.bottom(), body.w, 1}).clippedTo(m_map.range())) {
        const Box area = m_map.boundsOf(cell);
        if (byPixel && holdsFromAbove(cell) && area.y == body.bottom()
            && Silhouette(lower, m_move.mask).countIn(area) > 0)
            return true;
        if (!byPixel && mayBlockOneWay(cell, Side::Down) && !holdsFromAbove(cell))
            return false; // hasSurface() would take it for a floor
    }
    if (byPixel)
        return !isFree(lower);

    // Some resolvers sink by up to a pixel.
    const auto isOver = [](const TrueGeometry& ground, const Box& place, double gap) {
        return ground.hasSurface({place.x + 2 * kTolerance, place.y - 1, place.w - 4 * kTolerance, place.h}, Side::Down,
                                 1 + gap);
    };
    // An obstacle may have moved away, so only tiles are a floor to keep to.
    const Move amongTiles{.options = m_move.options, .group = m_move.group};
    const TrueGeometry tiles(m_map, m_resolver, amongTiles);
    const double drop = 1 + (mayClimb(hull(m_move.box, box)) ? std::abs(m_move.delta.x) : 0);
    if (m_shapes.hasDoubtfulFloor(hull(m_move.box, box).grown(drop + 1)))
        return false;
    return isOver(*this, box, 0)
           || (m_move.options.grounded && isOver(tiles, m_move.box, 0) && isOver(tiles, box, drop));
}

std::vector<Box> TrueGeometry::innerRectangles(const Box& region, Vec2 size) const
{
    constexpr int kTeeth = 4;
    std::vector<Box> rectangles(m_move.obstacles.begin(), m_move.obstacles.end());
    for (const Cell cell : m_map.cellsUnder(region).clippedTo(m_map.range())) {
        const Shape* shape = solidShapeAt(cell);
        const Box area = m_map.boundsOf(cell);
        if (shape && shape->type != Shape::Type::Slope)
            rectangles.push_back(shape->type == Shape::Type::Mask ? maskBoundsIn(shape->mask, area) : area);
        for (int tooth = 0; shape && shape->type == Shape::Type::Slope && tooth < kTeeth; ++tooth) {
            const double left = area.x + area.w * tooth / kTeeth;
            const double right = area.x + area.w * (tooth + 1) / kTeeth;
            rectangles.push_back(
                slopeColumn(*shape, area, left, right,
                            std::min(slopeHeight(*shape, area, left), slopeHeight(*shape, area, right))));
        }
    }
    std::erase_if(rectangles, [](const Box& rectangle) { return rectangle.empty(); });
    m_shapes.addPosts(region, size, rectangles);
    return rectangles;
}

} // namespace tilestep
