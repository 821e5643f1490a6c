#include "solid_ids.h"

#include "colliders.h"

#include <utility>

namespace tilestep {

Shortened shortenAgainstObstacles(const Move& move, Tracer tracer)
{
    Shortened result{.delta = move.delta};
    if (move.obstacles.empty())
        return result;

    const double slack = slackFor(move.box);
    Box box = move.box;
    for (const Axis axis : kAxes) {
        const Side side = leadingSide(axis, move.delta[axis]);
        double& distance = result.delta[axis];
        std::optional<int> nearest;
        for (int index = 0; index < std::ssize(move.obstacles); ++index) {
            const Box& obstacle = move.obstacles[index];
            const double gap = signOf(side) * (obstacle.edge(opposite(side)) - box.edge(side));
            const bool inLine = intersection(obstacle, box).size()[across(axis)] > slack;
            if (inLine && gap >= -slack && std::max(gap, 0.0) < std::abs(distance)) {
                distance = signOf(side) * std::max(gap, 0.0);
                nearest = index;
            }
        }
        if (nearest) {
            result.contacts.set(side);
            tracer.begin([&] {
                return Stage{.kind = Stage::Kind::Shorten, .side = side, .wanted = move.delta[axis], .from = box};
            });
            tracer.test([&] {
                return Test{Verdict::Blocked, ObstacleIndex{*nearest}, move.obstacles[*nearest], side};
            });
            tracer.end(box.moved(axis, distance), true);
        }
        box = box.moved(axis, distance);
    }
    return result;
}

bool lineIsSolid(const TileMap& map, std::string_view group, Side side, double line, double first, double last,
                 Tracer tracer, Verdict verdict)
{
    const Axis axis = axisOf(side);
    const int lastIndex = floorToInt(last);
    Cell cell;
    cell[axis] = floorToInt(line);
    // However long the line, it leaves the map within the map's size, and the outside is solid.
    for (cell[across(axis)] = floorToInt(first); cell[across(axis)] <= lastIndex; ++cell[across(axis)]) {
        const bool solid = map.isSolidFor(cell, group);
        tracer.test([&] {
            const Verdict passed = map.isSolid(cell)     ? Verdict::OtherGroup
                                   : map.isSpecial(cell) ? Verdict::ShapeIgnored
                                                         : Verdict::Empty;
            return Test{solid ? verdict : passed, cell, map.boundsOf(cell), side};
        });
        if (solid)
            return true;
    }
    return false;
}

void traceUnseen(const TileMap& map, const Move& move, const Box& turn, const Box& end, Tracer tracer,
                 const std::function<Test(Test)>& explainOverlap)
{
    if (!tracer)
        return;
    constexpr double kNoticeable = 1e-6;
    const auto reaches = [](const Box& box, const Box& area) { return overlaps(box.grown(-kNoticeable), area); };
    const Box firstLeg = hull(move.box, turn);
    const Box secondLeg = hull(turn, end);

    bool opened = false;
    const auto open = [&] {
        if (!std::exchange(opened, true))
            tracer.begin([&] { return Stage{.kind = Stage::Kind::Unseen, .from = end, .to = end}; });
    };
    forEachShapeCollider(map, move, secondLeg.grown(-kNoticeable), [&](const Collider& collider) {
        if (collider.kind != Collider::Kind::Solid || std::get<ShapeId>(collider.subject).cell)
            return;
        open();
        tracer.test([&] { return collider.test(Verdict::ShapeIgnored, Side::Down); });
    });
    for (const Cell cell : map.cellsUnder(hull(firstLeg, secondLeg)).clippedTo(map.range())) {
        const Box area = map.boundsOf(cell);
        const bool crossed =
            (reaches(firstLeg, area) || reaches(secondLeg, area)) && !reaches(move.box, area) && !reaches(turn, area);
        if (!map.isSolidFor(cell, move.group) || (!crossed && !reaches(end, area)))
            continue;
        open();
        tracer.test([&] {
            if (!reaches(end, area))
                return Test{Verdict::LeaptOver, cell, area};
            const Box common = intersection(end, area);
            const Test sunk{
                .verdict = Verdict::SunkInto, .subject = cell, .area = area, .amount = std::min(common.w, common.h)};
            return explainOverlap ? explainOverlap(sunk) : sunk;
        });
    }
}

} // namespace tilestep
