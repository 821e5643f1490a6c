#include "footing.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

const Tile& orPlainTile(const Tile* tile)
{
    static const Tile plain;
    return tile ? *tile : plain;
}

/// The nudges to try toward `way`, shortest first: whole pixels, and the one that lines the box up with the cells,
/// without which a gap of exactly its size would be missed.
std::vector<double> nudgesToward(const Body& body, Side way, double most)
{
    constexpr int kMostSteps = 16;
    const int steps = std::min(ceilToInt(most), kMostSteps);
    std::vector<double> nudges(steps);
    for (int step = 0; step < steps; ++step)
        nudges[step] = most * (step + 1) / steps;
    const double cell = body.map.tileSize()[axisOf(way)];
    const double trailing = signOf(way) * body.box().edge(opposite(way));
    if (const double toLine = std::ceil(trailing / cell) * cell - trailing; toLine > 0 && toLine < most)
        nudges.insert(std::ranges::lower_bound(nudges, toLine), toLine);
    return nudges;
}

} // namespace

const Tile& tileUnder(const TileMap& map, const Box& box)
{
    constexpr double kReach = 0.01;
    if (map.tiles().empty())
        return orPlainTile(nullptr);
    for (const double x : {box.centre().x, box.x + kReach, box.right() - kReach}) {
        if (const Cell cell = map.cellAt({x, box.bottom() + kReach}); map.isSolid(cell) || map.isSpecial(cell))
            return orPlainTile(map.tileAt(cell));
    }
    return orPlainTile(nullptr);
}

const Tile& tileAtCentreOf(const TileMap& map, const Box& box)
{
    return orPlainTile(map.tileAt(map.cellAt(box.centre())));
}

Vec2 beltSpeed(const Body& body, const Tile& tile, FloorFinder floor)
{
    const Vec2 own = body.state.velocity;
    Vec2 belt = tile.conveyor;
    for (const Axis axis : kAxes) {
        if (belt[axis] == 0)
            continue;
        const double speed = own[axis] + belt[axis];
        const double next = floor(body.map, body.box().moved(axis, speed * body.dt)).conveyor[axis];
        if (next * belt[axis] < 0 && speed * (own[axis] + next) < 0)
            belt[axis] = -own[axis];
    }
    return belt;
}

void wearOffBoost(EntityState& state, double share)
{
    if (state.boost == Vec2{})
        return;
    const Vec2 left = state.boost.length() < 1 ? Vec2{} : state.boost * (1 - share);
    state.velocity = state.velocity - state.boost + left;
    state.boost = left;
}

void nudgePastCorner(Body& body, Axis axis, double distance, double most, Contacts ways)
{
    if (most <= 0 || distance == 0)
        return;
    const auto getsThrough = [&](const Box& from, Axis along, double length) {
        return std::abs(body.tryMove(from, Vec2::along(along, length)).box.low(along) - from.low(along) - length)
               < 1e-6;
    };
    const Box box = body.box();
    if (getsThrough(box, axis, distance))
        return;
    std::optional<double> best;
    for (const Side way : {leadingSide(across(axis), -1), leadingSide(across(axis), 1)}) {
        for (const double nudge : ways.has(way) ? nudgesToward(body, way, most) : std::vector<double>()) {
            if ((best && nudge >= std::abs(*best)) || !getsThrough(box, across(axis), signOf(way) * nudge))
                break;
            if (getsThrough(box.moved(across(axis), signOf(way) * nudge), axis, distance))
                best = signOf(way) * nudge;
        }
    }
    if (!best)
        return;
    if constexpr (!kCompact)
        body.note(concat("It would have clipped a corner, and was nudged ", roundedText(std::abs(*best)), " px ",
                         nameOf(leadingSide(across(axis), *best)), "."));
    body.move(Vec2::along(across(axis), *best));
}

} // namespace tilestep
