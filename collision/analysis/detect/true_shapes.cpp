#include "true_shapes.h"

#include <tilestep/world/shape_lookup.h>

#include <set>
#include <tuple>

namespace tilestep {
namespace {

/// How near to the limit a gradient must be for the edge to count as both ground and wall.
constexpr double kGradientDoubt = 1e-6;

/// Whether a segment passes through the inside of a box: no axis separates them, the segment's normal included.
bool segmentEntersBox(const Segment& segment, const Box& box)
{
    if (!overlaps(segment.bounds(), box))
        return false;
    const Vec2 along = segment.to - segment.from;
    const Vec2 toCentre = box.centre() - segment.from;
    const double reach = (std::abs(along.y) * box.w + std::abs(along.x) * box.h) / 2;
    return along == Vec2{} || std::abs(along.x * toCentre.y - along.y * toCentre.x) < reach;
}

/// The shares of its length between which a slanted segment is within a box that it enters.
std::pair<double, double> sharesWithinBox(const Segment& segment, const Box& box)
{
    std::pair shares{0.0, 1.0};
    for (const Axis axis : kAxes) {
        const double length = segment.to[axis] - segment.from[axis];
        const double atLow = (box.low(axis) - segment.from[axis]) / length;
        const double atHigh = (box.high(axis) - segment.from[axis]) / length;
        shares = {std::max(shares.first, std::min(atLow, atHigh)), std::min(shares.second, std::max(atLow, atHigh))};
    }
    return shares;
}

} // namespace

template <typename Accept>
bool TrueShapes::hasEdge(const Box& area, Accept accept) const
{
    if (!m_any)
        return false;
    bool found = false;
    ShapeLookup(m_map).forEachGroup(area, [&](const ShapeLookup::Group& group) {
        group.index.forEachEdge(area.moved(group.origin * -1), [&](int index, const Segment& segment) {
            const PlacedShape placed = group.placed(index);
            const CollisionShape::Role role = placed.shape->role;
            const Edge edge{segment.moved(group.origin), role == CollisionShape::Role::Solid};
            found = found
                    || (role != CollisionShape::Role::Deadly && placed.blocksGroup(m_move.group)
                        && segmentEntersBox(edge.segment, area) && accept(edge));
        });
    });
    return found;
}

double TrueShapes::steepest() const
{
    return std::max(m_move.options.maxSlope, m_map.tileSize().y / m_map.tileSize().x);
}

/// A point is inside a polygon if an odd number of its edges pass over it.
bool TrueShapes::isInsideSolid(Vec2 point) const
{
    bool inside = false;
    ShapeLookup(m_map).forEachGroup(Box{}.at(point), [&](const ShapeLookup::Group& group) {
        const Vec2 at = point - group.origin;
        if (!group.index.bounds().contains(at))
            return;
        std::set<int> odd;
        const Box upward = Box::between({at.x, group.index.bounds().y}, at).grown(1);
        group.index.forEachEdge(upward, [&](int index, const Segment& edge) {
            const auto& [from, to] = edge;
            const CollisionShape& shape = group.shapes[index];
            if (!shape.isLine && shape.role == CollisionShape::Role::Solid && (from.x > at.x) != (to.x > at.x)
                && from.y + (at.x - from.x) / (to.x - from.x) * (to.y - from.y) < at.y && odd.erase(index) == 0)
                odd.insert(index);
        });
        inside = inside
                 || std::ranges::any_of(odd, [&](int index) { return group.placed(index).blocksGroup(m_move.group); });
    });
    return inside;
}

bool TrueShapes::overlapsSolid(const Box& area) const
{
    return m_any && (hasEdge(area, [](const Edge& edge) { return edge.isSolid; }) || isInsideSolid(area.centre()));
}

bool TrueShapes::mayBlock(const Box& area, Side side, double margin) const
{
    const auto stops = [side](const Edge& edge) { return edge.isSolid || side != Side::Up; };
    return m_any
           && (hasEdge(area.grown(margin),
                       [&](const Edge& edge) {
                           return stops(edge) && (edge.isSlanted() || segmentEntersBox(edge.segment, area));
                       })
               || isInsideSolid(area.centre()));
}

bool TrueShapes::hasRamp(const Box& area) const
{
    return hasEdge(
        area, [&](const Edge& edge) { return edge.isSlanted() && !edge.isSteeperThan(steepest() + kGradientDoubt); });
}

bool TrueShapes::hasSlantedWall(const Box& area) const
{
    return hasEdge(
        area, [&](const Edge& edge) { return edge.isSolid && edge.isSlanted() && edge.isSteeperThan(steepest()); });
}

bool TrueShapes::hasSurface(const Box& band, Side side) const
{
    return hasEdge(band, [&](const Edge& edge) {
        const Box bounds = edge.segment.bounds();
        return (edge.isSolid || side == Side::Down)
               && (bounds.w > 0 || band.contains({bounds.x, bounds.edge(opposite(side))}));
    });
}

bool TrueShapes::hasDoubtfulFloor(const Box& area) const
{
    return hasSlantedWall(area) || hasEdge(area, [](const Edge& edge) { return !edge.isSolid; });
}

void TrueShapes::addPosts(const Box& region, Vec2 size, std::vector<Box>& rectangles) const
{
    constexpr double kMostPostsOnAnEdge = 256;
    // One post in each square of a quarter of the box is enough, however finely a curve is drawn.
    const Vec2 spacing = size / 4;
    std::set<Cell> taken;
    std::ignore = hasEdge(region, [&](const Edge& edge) {
        if (edge.isSolid && !edge.isSlanted())
            rectangles.push_back(edge.segment.bounds());
        if (!edge.isSolid || !edge.isSlanted())
            return false;
        const Vec2 along = edge.segment.to - edge.segment.from;
        const auto [first, last] = sharesWithinBox(edge.segment, region);
        const double squares = (last - first) * std::max(std::abs(along.x) / spacing.x, std::abs(along.y) / spacing.y);
        const int gaps = ceilToInt(std::clamp(squares, 1.0, kMostPostsOnAnEdge));
        for (int post = 0; post <= gaps; ++post) {
            const Vec2 point = edge.segment.from + along * (first + (last - first) * post / gaps);
            if (taken.insert({floorToInt(point.x / spacing.x), floorToInt(point.y / spacing.y)}).second)
                rectangles.push_back(Box{}.at(point));
        }
        return false;
    });
}

} // namespace tilestep
