#include "site.h"

#include <tilestep/analysis/detector.h>
#include <tilestep/resolve/expanded_collider.h>

namespace tilestep {
namespace {

/// Less than a hair, and more than the resolver's slack.
constexpr double kInset = PositionGrid::kHair / 2;

/// A wall jump finds a wall that is a pixel away.
constexpr double kWithinReach = 1.01;

Box insetOf(const Box& region)
{
    return region.grown(-std::min({kInset, region.w / 4, region.h / 4}));
}

bool isPlainBox(const Collider& collider)
{
    return !collider.part && (!collider.shape || collider.shape->type == Shape::Type::Ledge);
}

BroadPhase indexOfRanges(const EntityRanges& entities)
{
    std::vector<Box> areas(entities.ranges.size());
    std::ranges::transform(entities.ranges, areas.begin(), &EntityRanges::Range::area);
    return BroadPhase(areas);
}

} // namespace

SiteSurvey::SiteSurvey(const ReachProblem& problem, const PositionGrid& grid, const EntityRanges& entities,
                       const RuleOutlook& outlook, const Abilities& abilities)
    : m_problem(problem), m_map(problem.map()), m_grid(grid), m_entities(entities), m_outlook(outlook),
      m_abilities(abilities), m_move(standingMove(problem.actor(), problem.actor().entity->box)),
      m_index(indexOfRanges(entities))
{
}

Site SiteSurvey::at(const Box& region, Vec2 stride) const
{
    const Mobility& best = m_abilities.best();
    const Box covered = m_grid.coveredFrom(region);
    Site site;
    forEachCollider(m_map, m_move, covered.grown(kWithinReach).swept({0, best.nudge > 0 ? -stride.y : 0}),
                    [&](const Collider& collider) { addCollider(site, region, collider, true, stride); });
    addEntities(site, region, stride);
    if (site.isBlocked)
        return site;
    const Box climbed = insetOf(covered).grown(best.climbSpeed / m_problem.simulation.fps() + 0.01);
    site.hasHold = site.hasHold || (best.gravity && ShapeLookup(m_map).ladderIn(climbed));
    site.mayKill = site.mayKill || mapMayKillIn(covered.grown(0.01).swept({stride.x, 0}).swept({-stride.x, 0}));
    site.kills = site.mayKill && killsWhoPasses(region, stride);
    return site;
}

/// A collider that is not certain may be absent, and so stops nothing.
void SiteSurvey::addCollider(Site& site, const Box& region, const Collider& collider, bool isCertain, Vec2 stride) const
{
    if (collider.kind == Collider::Kind::OtherGroup || site.isBlocked)
        return;
    const Mobility& best = m_abilities.best();
    const Box covered = m_grid.coveredFrom(insetOf(region));
    if (overlaps(covered, collider.area)) {
        const bool isSolid = collider.kind == Collider::Kind::Solid;
        site.isClear = site.isClear && !isSolid;
        site.isBlocked = isSolid && isCertain && fills(collider, region);
        ResolverOptions options = m_move.options;
        options.dropThrough = options.dropThrough || best.gravity;
        for (const Side side :
             !isSolid && isCertain && isPlainBox(collider) ? std::span(kSides) : std::span<const Side>()) {
            const Box entering = Box::between({}, m_grid.bodySize()).at(axisOf(side), region.edge(opposite(side)));
            const bool meetsFace = std::abs(entering.edge(side) - collider.area.edge(opposite(side))) < kInset;
            if (meetsFace && collider.blocksEntry(side, options) && fills(collider, region))
                site.barred.set(side);
        }
    }
    if (!best.gravity || site.isBlocked)
        return;

    addFooting(site, region, collider, stride);
    if (collider.kind != Collider::Kind::OneWay
        && overlaps(covered.swept({kWithinReach, 0}).swept({-kWithinReach, 0}), collider.area)) {
        site.hasHold = site.hasHold || best.jumpsOffWalls;
        site.slowsFall = site.slowsFall || best.slidesDownWalls;
    }
    site.isUnderCorner = site.isUnderCorner
                         || (best.nudge > 0 && collider.blocksEntry(Side::Up, m_move.options)
                             && overlaps(covered.swept({0, -stride.y}), collider.area));
    if (collider.part) {
        const ExpandedCollider expanded(collider, m_grid.bodySize());
        site.slides = site.slides || expanded.upperWall || expanded.lowerWall;
    }
}

void SiteSurvey::addFooting(Site& site, const Box& region, const Collider& collider, Vec2 stride) const
{
    if (const auto* edge = std::get_if<Side>(&collider.subject);
        (edge && *edge != Side::Down) || !collider.blocksEntry(Side::Down, {}))
        return;
    const ExpandedCollider expanded(collider, m_grid.bodySize());
    const double left = std::max(region.x, expanded.enter);
    const double right = std::min(region.right(), expanded.exit);
    if (right - left < kInset / 10)
        return;
    const auto [high, low] = std::minmax({expanded.heightMet(Side::Down, left), expanded.heightMet(Side::Down, right)});
    constexpr double kLevel = 1e-5;
    if (high > region.bottom() + kLevel || low < region.y - kLevel)
        return;
    if (killsWhoStandsOn(collider, Box::between({}, m_grid.bodySize()).at({region.centre().x, high - kInset}), stride))
        return;
    site.highestFooting = std::min(site.highestFooting, std::max(high, region.y));
    site.lowestFooting = std::max(site.lowestFooting, low);
    site.hasSlope = site.hasSlope || !isPlainBox(collider);
}

/// Whether the box overlaps the collider from every position in `region`. Those positions are a convex set.
bool SiteSurvey::fills(const Collider& collider, const Box& region) const
{
    const Box inner = insetOf(region);
    const Box body = Box::between({}, m_grid.bodySize());
    const std::array corners{inner.position(), inner.position() + inner.size(), Vec2{inner.right(), inner.y},
                             Vec2{inner.x, inner.bottom()}};
    return std::ranges::all_of(corners, [&](Vec2 corner) {
        return isPlainBox(collider) ? overlaps(body.at(corner), collider.area) : overlaps(body.at(corner), collider);
    });
}

/// A frame that lands on level ground ends there, unless it is cut into substeps or climbs a step.
bool SiteSurvey::killsWhoStandsOn(const Collider& floor, const Box& box, Vec2 stride) const
{
    if (!m_problem.simulation.hasDeadlyTiles() || !isPlainBox(floor) || m_move.options.stepUp > 0
        || stride.x > m_map.tileSize().x || stride.y > m_map.tileSize().y)
        return false;
    const auto* under = std::get_if<Cell>(&floor.subject);
    bool kills = under && isDeadlyAllOver(*under);
    for (const Cell cell : m_map.cellsUnder(box).clippedTo(m_map.range()))
        kills = kills || isDeadlyAllOver(cell);
    return kills;
}

/// Whether, wherever a frame that passes through `region` ends, the box is in one column or row of cells of which all
/// that it could be in are deadly.
bool SiteSurvey::killsWhoPasses(const Box& region, Vec2 stride) const
{
    if (!m_problem.simulation.hasDeadlyTiles() || m_map.hasCollisionShapes() || m_move.options.stepUp > 0)
        return false;
    const Vec2 tile = m_map.tileSize();
    const Vec2 margin{stride.x + 0.01, stride.y + stride.x * tile.y / tile.x + 0.01}; // a slope lifts it further
    const Box ends = region.swept(margin).swept(margin * -1);
    const Box covered = m_grid.coveredFrom(ends);

    // Rules fire in the frame of a death too.
    const auto* target = std::get_if<Cell>(&m_problem.target);
    m_near.clear();
    m_index.collect(covered.grown(kWithinReach + margin.length()), m_near);
    if (!m_near.empty() || (target && overlaps(covered, m_map.boundsOf(*target))))
        return false;

    const CellRange cells = m_map.cellsUnder(covered);
    const auto isFatal = [&](const Box& line) {
        bool isSo = true;
        for (const Cell cell : m_map.cellsUnder(line)) {
            isSo = isSo
                   && (m_map.range().contains(cell)
                           ? isDeadlyAllOver(cell) || (m_map.isSolid(cell) && !m_map.isSpecial(cell))
                           : m_map.pits().empty());
        }
        return isSo;
    };
    for (const Cell cell : cells.clippedTo(m_map.range())) {
        const Box area = m_map.boundsOf(cell).grown(-0.01);
        const bool isAlwaysInColumn = area.x < ends.x + m_grid.bodySize().x && area.right() > ends.right();
        const bool isAlwaysInRow = area.y < ends.y + m_grid.bodySize().y && area.bottom() > ends.bottom();
        if (isDeadlyAllOver(cell)
            && ((isAlwaysInColumn && isFatal({area.x, covered.y, area.w, covered.h}))
                || (isAlwaysInRow && isFatal({covered.x, area.y, covered.w, area.h}))))
            return true;
    }
    return false;
}

bool SiteSurvey::isDeadlyAllOver(Cell cell) const
{
    const Tile* tile = m_map.tileAt(cell);
    return tile && tile->deadly && tile->hasShape(Shape::Type::None) && !tile->blocks;
}

bool SiteSurvey::mapMayKillIn(const Box& area) const
{
    const auto isPastPit = [&](Side side) {
        return m_map.pits().has(side) && signOf(side) * (area.edge(opposite(side)) - m_map.bounds().edge(side)) > -1;
    };
    if (std::ranges::any_of(kSides, isPastPit)
        || std::ranges::any_of(*m_problem.simulation.level().boundaries, &Boundary::deadly))
        return true;
    bool found = false;
    for (const Cell cell :
         m_problem.simulation.hasDeadlyTiles() ? m_map.cellsUnder(area).clippedTo(m_map.range()) : CellRange{})
        found = found || (m_map.tileAt(cell) && m_map.tileAt(cell)->deadly);
    if (m_map.hasCollisionShapes())
        ShapeLookup(m_map).forEachPart(area, [&](const PlacedShape& placed, const Trapezoid&) {
            found = found || placed.shape->role == CollisionShape::Role::Deadly || (placed.tile && placed.tile->deadly);
        });
    return found;
}

void SiteSurvey::addEntities(Site& site, const Box& region, Vec2 stride) const
{
    const Box covered = m_grid.coveredFrom(region);
    m_near.clear();
    m_index.collect(covered.grown(kWithinReach + std::max(stride.x, stride.y)), m_near);
    for (const int index : m_near) {
        const auto& [entity, area, moves] = m_entities.ranges[index];
        const Simulation::Actor& actor = m_problem.simulation.actors()[entity];
        if (!actor.entity->onTouch.empty() || m_problem.target == Target(entity))
            site.ranges.push_back(index);
        if (!m_outlook.mayBePresent(entity))
            continue;
        site.mayKill = site.mayKill || actor.entity->deadly || (actor.solid && moves);
        if (!actor.solid || actor.isCrate())
            continue;
        const bool isOneWay = actor.entity->oneWay;
        const bool mayOverlap = !isOneWay && overlaps(m_grid.coveredFrom(insetOf(region)), area);
        site.mayPushOut = site.mayPushOut || (mayOverlap && (moves || m_outlook.mayAppear(entity)));
        if (moves) {
            site.isClear = site.isClear && !mayOverlap;
            site.hasLift = site.hasHold = true;
        } else {
            const Collider collider{ObstacleIndex{entity}, area,
                                    isOneWay ? Collider::Kind::OneWay : Collider::Kind::Solid};
            addCollider(site, region, collider, !m_outlook.mayBeAbsent(entity), stride);
        }
    }
}

bool SiteSurvey::mayOverlapSolid(Vec2 position) const
{
    const Box box = m_move.box.at(position);
    bool found = false;
    forEachCollider(m_map, m_move, box, [&](const Collider& collider) {
        found = found || (collider.kind == Collider::Kind::Solid && overlaps(box, collider));
    });
    return found || std::ranges::any_of(m_entities.ranges, [&](const EntityRanges::Range& range) {
               const Simulation::Actor& actor = m_problem.simulation.actors()[range.entity];
               return actor.solid && !actor.entity->oneWay && m_outlook.mayBePresent(range.entity)
                      && overlaps(box.grown(-1e-7), range.area);
           });
}

} // namespace tilestep
