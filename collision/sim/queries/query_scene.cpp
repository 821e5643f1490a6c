#include "query_scene.h"

#include <tilestep/resolve/expanded_collider.h>

#include <tuple>

namespace tilestep {
namespace {

/// How far around a path to look, which is more than any slack.
constexpr double kQueryMargin = 1e-3;

ConvexPart partFilling(const Box& box, const QueryTarget& target, ConvexPart::Kind kind = ConvexPart::Kind::Solid)
{
    return {.top = {box.position(), {box.right(), box.y}},
            .bottom = {{box.x, box.bottom()}, {box.right(), box.bottom()}},
            .target = target,
            .kind = kind};
}

/// Of an edge that runs from left to right: upward if `sign` is -1, and downward if it is 1.
Vec2 normalOfEdge(const Segment& edge, double sign)
{
    const Vec2 run = edge.to - edge.from;
    return run.x == 0 || run.y == 0 ? Vec2{0, sign} : Vec2{-sign * run.y, sign * run.x} / run.length();
}

/// Shows the opaque pixels near `path` as runs along their rows. The mask is at the corner of `frame`, and cut to it.
void visitPixels(const Mask& mask, const Box& frame, const ConvexPart& whole, const QueryPath& path,
                 PartVisitor& visitor)
{
    const Box opaque = intersection(mask.opaqueBounds().moved(frame.position()), frame);
    const auto pixelsNear = [&](const Box& area) {
        const auto [begin, end] = path.timesIn(area.grown(kQueryMargin));
        if (area.empty() || begin > end)
            return CellRange{};
        const Box near = intersection(path.between(begin, end).grown(1), area).moved(frame.position() * -1);
        return CellRange{{floorToInt(near.x), floorToInt(near.y)},
                         {ceilToInt(near.right()) - 1, ceilToInt(near.bottom()) - 1}};
    };
    const CellRange rows = pixelsNear(opaque);
    for (int y = rows.first.row; y <= rows.last.row; ++y) {
        const CellRange row = pixelsNear({opaque.x, frame.y + y, opaque.w, 1});
        for (int x = row.first.col; x <= row.last.col; ++x) {
            const int first = x;
            while (x <= row.last.col && mask.at(x, y))
                ++x;
            if (x > first)
                visitor.visit(partFilling({frame.x + first, frame.y + y, static_cast<double>(x - first), 1},
                                          whole.target, whole.kind));
        }
    }
}

/// The first opaque pixel of each column, as the top of something one-way.
void visitSkyline(const Mask& mask, Vec2 corner, const QueryTarget& target, const QueryPath& path, PartVisitor& visitor)
{
    const Box opaque = mask.opaqueBounds();
    const Box near = intersection(path.between(0, 1).grown(1).moved(corner * -1), opaque);
    for (int x = floorToInt(near.x); x < near.right(); ++x) {
        int y = floorToInt(opaque.y);
        while (y < opaque.bottom() && !mask.at(x, y))
            ++y;
        if (y < opaque.bottom())
            visitor.visit(partFilling({corner.x + x, corner.y + y, 1, 1}, target, ConvexPart::Kind::OneWay));
    }
}

bool namesEntity(const Simulation& simulation, int index)
{
    return index >= 0 && index < std::ssize(simulation.actors());
}

} // namespace

std::pair<double, double> QueryPath::timesIn(const Box& area) const
{
    double begin = 0;
    double end = 1;
    for (const Axis axis : kAxes) {
        const double toLow = area.low(axis) - box.high(axis);
        const double toHigh = area.high(axis) - box.low(axis);
        if (delta[axis] != 0) {
            begin = std::max(begin, std::min(toLow / delta[axis], toHigh / delta[axis]));
            end = std::min(end, std::max(toLow / delta[axis], toHigh / delta[axis]));
        } else if (toLow > 0 || toHigh < 0) {
            return {1, 0};
        }
    }
    return {begin, end};
}

QueryScene::QueryScene(const Simulation& simulation, const State& state, const QueryFilter& filter)
    : m_map(namesEntity(simulation, filter.asker) ? simulation.mapIn(state, filter.asker) : simulation.mapIn(state)),
      m_filter(filter), m_group(filter.group), m_simulation(&simulation), m_state(&state)
{
    if (m_group.empty() && namesEntity(simulation, filter.asker))
        m_group = simulation.actors()[filter.asker].entity->group;
}

void QueryScene::visitMapAlong(const QueryPath& path, PartVisitor& visitor) const
{
    if (!m_filter.map)
        return;
    visitEdges(path, visitor);
    const auto visitStretch = [&](double begin, double end) {
        visitRegion(path.between(begin, end).grown(kQueryMargin), path, false, visitor);
    };

    // Only the way across the map is cut into stretches, so the work is bounded by the map's size.
    const auto [enter, leave] = path.timesIn(m_map.bounds().grown(2 * kQueryMargin));
    if (enter > leave) {
        if (m_map.hasCollisionShapes())
            ShapeLookup(m_map).forEachPart(
                path.between(0, 1).grown(kQueryMargin),
                [&](const PlacedShape& placed, const Trapezoid& part) { visitShape(placed, part, false, visitor); });
        return;
    }
    if (enter > 0)
        visitStretch(0, enter);
    const Vec2 stride = m_map.tileSize() * 2 + path.box.size();
    const Vec2 across = path.delta * (leave - enter);
    const int count = 1 + floorToInt(std::max(std::abs(across.x) / stride.x, std::abs(across.y) / stride.y));
    const double share = (leave - enter) / count;
    for (int index = 0; index < count && enter + index * share <= visitor.horizon(); ++index)
        visitStretch(enter + index * share, enter + (index + 1) * share);
    if (leave < visitor.horizon())
        visitStretch(leave, 1);
}

void QueryScene::visitMapIn(const Box& area, PartVisitor& visitor) const
{
    if (!m_filter.map)
        return;
    visitRegion(area, {area}, true, visitor);
    visitEdges({area}, visitor);
}

void QueryScene::visitRegion(const Box& region, const QueryPath& path, bool withOpen, PartVisitor& visitor) const
{
    for (const Cell cell : m_map.cellsUnder(region).clippedTo(m_map.range())) {
        if (withOpen || !isVacant(m_map, cell))
            visitCell(cell, path, withOpen, visitor);
    }
    if (m_map.hasCollisionShapes())
        ShapeLookup(m_map).forEachPart(region, [&](const PlacedShape& placed, const Trapezoid& part) {
            visitShape(placed, part, withOpen, visitor);
        });
}

void QueryScene::visitCell(Cell cell, const QueryPath& path, bool withOpen, PartVisitor& visitor) const
{
    ConvexPart part = partFilling(m_map.boundsOf(cell), {.cell = cell});
    if (const Tile* tile = withOpen ? m_map.tileAt(cell) : nullptr;
        tile && tile->blocksGroup(m_group)
        && (tile->hasShape(Shape::Type::Ladder) || (tile->hasShape(Shape::Type::None) && !m_map.isSolid(cell)))) {
        part.kind = ConvexPart::Kind::Open;
        return visitor.visit(part);
    }
    const auto collider = colliderAt(m_map, cell, m_group);
    if (!collider || collider->kind == Collider::Kind::OtherGroup
        || (collider->kind == Collider::Kind::OneWay && m_filter.dropThrough))
        return;

    const Box& area = collider->area;
    const Shape* shape = collider->shape;
    if (!shape) {
        part.kind = collider->kind == Collider::Kind::OneWay ? ConvexPart::Kind::OneWay : ConvexPart::Kind::Solid;
    } else if (shape->type == Shape::Type::Ledge) {
        part.kind = ConvexPart::Kind::Ledge;
        part.direction = shape->direction;
    } else if (shape->type == Shape::Type::Mask) {
        if (!m_filter.masksAsBoxes)
            return visitPixels(shape->mask, area, part, path, visitor);
        part = partFilling(opaqueBoundsWithin(shape->mask, area.size()).moved(area.position()), part.target);
    } else if (shape->ceiling) {
        part.bottom.from.y = area.y + shape->left * area.h;
        part.bottom.to.y = area.y + shape->right * area.h;
        part.bottomNormal = normalOfEdge(part.bottom, 1);
    } else {
        part.top.from.y = area.bottom() - shape->left * area.h;
        part.top.to.y = area.bottom() - shape->right * area.h;
        part.topNormal = normalOfEdge(part.top, -1);
    }
    visitor.visit(part);
}

void QueryScene::visitShape(const PlacedShape& placed, const Trapezoid& trapezoid, bool withOpen,
                            PartVisitor& visitor) const
{
    const CollisionShape::Role role = placed.shape->role;
    if (!placed.blocksGroup(m_group) || (role == CollisionShape::Role::OneWay && m_filter.dropThrough))
        return;
    ConvexPart::Kind kind = ConvexPart::Kind::Solid;
    if (role != CollisionShape::Role::Solid) {
        const bool holds = !m_filter.dropThrough && colliderOf(m_map, {.group = m_group}, placed, trapezoid);
        if (!holds && !withOpen)
            return;
        kind = holds ? ConvexPart::Kind::OneWay : ConvexPart::Kind::Open;
    }
    visitor.visit({.top = trapezoid.top.moved(placed.origin),
                   .bottom = trapezoid.bottom.moved(placed.origin),
                   .target = {.kind = QueryTarget::Kind::Shape, .cell = placed.id.cell, .index = placed.id.index},
                   .kind = kind,
                   .topNormal = normalOfEdge(trapezoid.topEdge, -1),
                   .bottomNormal = normalOfEdge(trapezoid.bottomEdge, 1)});
}

void QueryScene::visitEdges(const QueryPath& path, PartVisitor& visitor) const
{
    const Box region = path.between(0, 1).grown(kQueryMargin);
    for (const Side side : kSides) {
        if (signOf(side) * (region.edge(side) - m_map.bounds().edge(side)) > 0 && !m_map.pits().has(side))
            visitor.visit(
                partFilling(colliderBeyond(m_map, side, region).area, {.kind = QueryTarget::Kind::Edge, .side = side}));
    }
}

void QueryScene::visitEntities(const QueryPath& path, PartVisitor& visitor) const
{
    if (!m_simulation || !m_filter.entities)
        return;
    const Box region = path.between(0, std::min(visitor.horizon(), 1.0)).grown(kQueryMargin);
    for (int index = 0; index < std::ssize(m_state->entities); ++index) {
        const Simulation::Actor& actor = m_simulation->actors()[index];
        const EntityState& now = m_state->entities[index];
        if (!now.isInPlay() || index == m_filter.asker || (m_filter.solidOnly && !actor.solid))
            continue;
        const Mask* mask = m_filter.masksAsBoxes ? nullptr : actor.maskIn(now);
        const Box box = m_simulation->boxOf(*m_state, index);
        if (!overlaps(mask ? Silhouette(box, mask).bounds() : box, region))
            continue;
        const bool oneWay = actor.solid && actor.entity->oneWay;
        if ((oneWay && m_filter.dropThrough) || (m_simulation->isNextDoor(index) && m_filter.asker != 0)
            || (m_filter.accepts && !m_filter.accepts(index)))
            continue;

        ConvexPart whole = partFilling(box, {.kind = QueryTarget::Kind::Entity, .index = index},
                                       oneWay ? ConvexPart::Kind::OneWay : ConvexPart::Kind::Solid);
        if (!mask) {
            visitor.visit(whole);
            continue;
        }
        const Vec2 corner = Pixel::containing(box.position()).corner();
        if (oneWay) {
            visitSkyline(*mask, corner, whole.target, path, visitor);
            whole.kind = ConvexPart::Kind::Open;
        }
        visitPixels(*mask, Box::between(corner, corner + Pixel{mask->width(), mask->height()}.corner()), whole, path,
                    visitor);
    }
}

bool winsTie(const QueryHit& a, const QueryHit& b, const QueryPath& path, const TileMap& map)
{
    const auto rankOf = [&](const QueryHit& hit) {
        const Cell cell = hit.target.cell.value_or(Cell{});
        const Vec2 away = hit.target.cell ? map.boundsOf(cell).centre() - path.box.at(hit.at).centre() : Vec2{};
        return std::tuple(hit.target.kind == QueryTarget::Kind::Entity,
                          hit.normal.x * path.delta.x + hit.normal.y * path.delta.y, hit.normal.y, hit.target.kind,
                          away.x * away.x + away.y * away.y, -cell.row, -cell.col, hit.target.index, hit.target.side);
    };
    return rankOf(a) < rankOf(b);
}

} // namespace tilestep
