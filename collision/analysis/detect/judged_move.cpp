#include "judged_move.h"

#include "true_geometry.h"

#include <tilestep/analysis/recording/game_scene.h>
#include <tilestep/world/shape_lookup.h>

namespace tilestep {
namespace {

using SolidSort = Solid::Sort;

GameFrame::Form formOfMover(const JudgedMove& judged)
{
    const GameScene* scene = judged.state ? GameScene::of(*judged.state) : nullptr;
    return scene ? scene->bodies[judged.entity].form : GameFrame::Form::Box;
}

bool canStop(const CollisionShape& shape, const JudgedMove& judged)
{
    return shape.role != CollisionShape::Role::Deadly && shape.blocksGroup(judged.move.group);
}

void addShapeSolids(const JudgedMove& judged, const Box& area, std::vector<Solid>& solids)
{
    std::vector<std::pair<const CollisionShape*, Vec2>> seen;
    ShapeLookup(judged.map).forEachPart(area, [&](const PlacedShape& placed, const Trapezoid&) {
        const std::pair key{placed.shape, placed.origin};
        if (std::ranges::count(seen, key) > 0 || !placed.blocksGroup(judged.move.group)
            || !canStop(*placed.shape, judged))
            return;
        seen.push_back(key);
        solids.emplace_back(Solid::ofShape(SolidSort::Shape, *placed.shape, placed.origin)).cell = placed.id.cell;
    });
}

Solid solidOfSlope(const Shape& slope, const Box& cell)
{
    const double base = slope.ceiling ? cell.y : cell.bottom();
    const double up = slope.ceiling ? cell.h : -cell.h;
    const CollisionShape outline{.points = {{cell.x, base},
                                            {cell.x, base + up * slope.left},
                                            {cell.right(), base + up * slope.right},
                                            {cell.right(), base}}};
    return Solid::ofShape(SolidSort::Slope, outline, {});
}

void addCellSolids(Cell cell, const JudgedMove& judged, std::vector<Solid>& solids)
{
    const TileMap& map = judged.map;
    const Box bounds = map.boundsOf(cell);
    const Tile* tile = map.isSpecial(cell) ? map.tileAt(cell) : nullptr;
    if (tile && !tile->blocksGroup(judged.move.group))
        return;
    if (tile && judged.resolver.knowsShapes && !tile->collisionShapes.empty())
        return;
    if (!tile || !judged.resolver.knowsShapes || tile->shape.type == Shape::Type::None) {
        if (map.isSolid(cell) && (judged.move.options.outsideSolid || map.at(cell) != kOutside))
            solids.push_back(Solid::ofBox(SolidSort::FullTile, bounds));
    } else if (tile->shape.type == Shape::Type::Slope) {
        if (tile->shape.left + tile->shape.right > 0)
            solids.push_back(solidOfSlope(tile->shape, bounds));
    } else {
        // A game may take a mask for its pixels or for its bounds, so being in one is no fault.
        solids.emplace_back(Solid::ofBox(SolidSort::Shape, bounds)).isOneWay = true;
    }
}

void addMapEdges(const JudgedMove& judged, const Box& area, std::vector<Solid>& solids)
{
    const Box map = judged.map.bounds();
    const Box all = hull(map, area).grown(std::max(area.w, area.h));
    for (const Side side : kSides) {
        const bool isPit = judged.map.pits().has(side);
        if (!judged.move.options.outsideSolid || (isPit && judged.resolver.knowsShapes)
            || signOf(side) * (area.edge(side) - map.edge(side)) < 0)
            continue;
        const Axis axis = axisOf(side);
        const double low = map.edge(side) - (signOf(side) < 0 ? all.size()[axis] : 0);
        // What knows no shapes may or may not take a pit for a wall, and neither is a fault.
        solids.emplace_back(Solid::ofBox(SolidSort::MapEdge, all.at(axis, low))).isOneWay = isPit;
    }
}

void addBodySolids(const GameScene& scene, const JudgedMove& judged, const Box& area, std::vector<Solid>& solids)
{
    for (int index = 0; index < std::ssize(scene.bodies); ++index) {
        const GameScene::Body& body = scene.bodies[index];
        if (index == judged.entity || !body.stopsOthers() || !overlaps(body.box.grown(body.moved), area))
            continue;
        const std::size_t first = solids.size();
        if (body.shapes) {
            for (const CollisionShape& shape : *body.shapes) {
                if (canStop(shape, judged))
                    solids.push_back(Solid::ofShape(SolidSort::Entity, shape, body.box.position()));
            }
        } else {
            // Of a round body, or one of no known form, the box says only where it may be.
            solids.emplace_back(Solid::ofBox(SolidSort::Entity, body.box)).isOneWay = body.form != GameFrame::Form::Box;
        }
        for (Solid& solid : std::span(solids).subspan(first)) {
            solid.isOneWay = solid.isOneWay || body.oneWay;
            solid.moved = body.moved;
            solid.name = body.pose->name;
        }
    }
}

std::string nameOfObstacle(const JudgedMove& judged, const Box& obstacle)
{
    for (int index = 0; judged.state && index < std::ssize(judged.state->entities); ++index) {
        const Simulation::Actor& actor = judged.simulation->actors()[index];
        if (actor.solid && judged.simulation->boxOf(*judged.state, index) == obstacle)
            return actor.entity->name;
    }
    return {};
}

} // namespace

JudgedMove JudgedMove::in(const Simulation& run, const State& frame, int mover, const Resolver& judge, const Move& made,
                          const Box& endBox, std::optional<double> chosenTolerance)
{
    const double pixels = std::max(chosenTolerance.value_or(judge.tolerance), kLeastTolerance);
    return {run.mapIn(frame, mover), judge, made, endBox, pixels, &run, &frame, mover};
}

bool JudgedMove::isRound() const
{
    return formOfMover(*this) == GameFrame::Form::Circle || formOfMover(*this) == GameFrame::Form::Capsule;
}

bool JudgedMove::canBeJudged() const
{
    return formOfMover(*this) != GameFrame::Form::Other;
}

bool JudgedMove::isRough() const
{
    if (tolerance > kLeastTolerance && resolver.grain == Resolver::Grain::Continuous)
        return true;
    const GameScene* scene = state ? GameScene::of(*state) : nullptr;
    return scene && (isRound() || move.box.size() != end.size() || scene->hasShapedSolids);
}

bool JudgedMove::beginsFree() const
{
    if (!isRough())
        return TrueGeometry(map, resolver, move).isFree(move.box);
    const RoundedBox mover = RoundedBox::in(move.box, isRound()).eroded(tolerance);
    return std::ranges::none_of(solidsIn(move.box),
                                [&](const Solid& solid) { return !solid.isOneWay && mover.meets(solid); });
}

std::vector<Solid> JudgedMove::solidsIn(const Box& area) const
{
    std::vector<Solid> solids;
    for (const Cell cell : map.cellsUnder(area).clippedTo(map.range())) {
        const std::size_t first = solids.size();
        addCellSolids(cell, *this, solids);
        for (Solid& solid : std::span(solids).subspan(first))
            solid.cell = cell;
    }
    if (resolver.knowsShapes)
        addShapeSolids(*this, area, solids);
    addMapEdges(*this, area, solids);

    if (const GameScene* scene = state ? GameScene::of(*state) : nullptr) {
        addBodySolids(*scene, *this, area, solids);
        return solids;
    }
    for (const Box& obstacle : move.obstacles) {
        if (overlaps(obstacle, area))
            solids.emplace_back(Solid::ofBox(SolidSort::Entity, obstacle)).name = nameOfObstacle(*this, obstacle);
    }
    return solids;
}

} // namespace tilestep
