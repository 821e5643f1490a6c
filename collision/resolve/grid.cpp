#include "grid.h"

#include "colliders.h"
#include "substep_schedule.h"

namespace tilestep {
namespace {

bool acceptsTrial(const TileMap& map, const Move& move, const Box& from, const Box& trial, Side side, Tracer tracer)
{
    const double slack = slackFor(from);
    bool accepted = true;
    traceVacantCells(map, trial.grown(-slack), side, tracer);
    const auto judge = [&](const Collider& collider, bool entering) {
        const bool refused = entering && collider.blocksEntry(side, move.options);
        tracer.test([&] {
            return refused ? collider.metBy(from, Verdict::Blocked, side)
                           : collider.passed(side, from.bottom(), move.options);
        });
        accepted = accepted && !refused;
    };
    forEachCollider(map, move, trial.grown(-slack), [&](const Collider& collider) {
        if (!collider.part)
            judge(collider, collider.kind == Collider::Kind::Solid || !overlaps(from.grown(-slack), collider.area));
    });
    // A shape may lie between the two places, as a fence does between two cells.
    forEachShapeCollider(map, move, hull(from, trial).grown(-slack), [&](const Collider& collider) {
        const Trapezoid part = collider.placedPart();
        const bool entering = !part.overlaps(from.grown(-slack));
        if (entering || part.overlaps(trial.grown(-slack)))
            judge(collider, entering || collider.kind == Collider::Kind::Solid);
    });
    return accepted;
}

} // namespace

Resolution resolveGrid(const TileMap& map, const Move& move, Tracer tracer)
{
    const SubstepSchedule schedule(map, move);
    Resolution result{.box = move.box};
    for (const Axis axis : kAxes) {
        const Side side = leadingSide(axis, move.delta[axis]);
        const double pace = signOf(side) * map.tileSize()[axis];
        const std::int64_t steps = std::llround(move.delta[axis] / pace);
        for (std::int64_t done = 0; done < steps && !result.contacts.has(side);) {
            const double cells = std::clamp(std::floor(schedule.openDistance(result.box, side) / std::abs(pace)), 1.0,
                                            static_cast<double>(steps - done));
            const Box trial = result.box.moved(axis, cells * pace);
            tracer.begin([&] {
                return Stage{.kind = Stage::Kind::Trial,
                             .substep = done + 1,
                             .substeps = steps,
                             .side = side,
                             .wanted = cells * pace,
                             .from = result.box};
            });
            if (acceptsTrial(map, move, result.box, trial, side, tracer))
                result.box = trial;
            else
                result.contacts.set(side);
            tracer.end(result.box, result.contacts.has(side));
            done += static_cast<std::int64_t>(cells);
        }
    }
    return result;
}

} // namespace tilestep
