#include "substep.h"

#include "short_move.h"
#include "solid_ids.h"
#include "substep_schedule.h"

namespace tilestep {
namespace {

struct CoveredCells {
    double first;
    double last;
};

CoveredCells coveredCells(const TileMap& map, const Box& box, Axis axis)
{
    const double size = map.tileSize()[axis];
    const double first = std::floor(box.low(axis) / size);
    return {first, std::max(first, std::floor((box.high(axis) - 1e-9) / size))};
}

void sweepLeadingLine(const TileMap& map, const Move& move, const Share& share, Resolution& result, Tracer tracer)
{
    const Axis axis = share.axis;
    const Box from = result.box;
    const Box destination = from.moved(axis, share.distance);
    const bool forward = share.distance > 0;
    const double size = map.tileSize()[axis];

    const CoveredCells along = coveredCells(map, destination, axis);
    const CoveredCells beside = coveredCells(map, from, across(axis));
    const double line = forward ? along.last : along.first;
    const double flush = forward ? line * size - from.size()[axis] : (line + 1) * size;
    const double stop = forward ? std::max(flush, from.low(axis)) : std::min(flush, from.low(axis));

    tracer.begin([&] { return share.stage(from); });
    const Verdict verdict = std::abs(stop - flush) > 1e-9 ? Verdict::BlockedBehind : Verdict::Blocked;
    const bool blocked = lineIsSolid(map, move.group, share.side(), line, beside.first, beside.last, tracer, verdict);
    result.box = blocked ? from.at(axis, stop) : destination;
    if (blocked)
        result.contacts.set(share.side());
    tracer.end(result.box, blocked);
}

[[gnu::noinline]] Resolution takeSubsteps(const TileMap& map, const Move& move, Tracer tracer)
{
    const Shortened shortened = shortenAgainstObstacles(move, tracer);
    const Vec2 delta = shortened.delta;
    const double needed =
        std::ceil(std::max(std::abs(delta.x) / map.tileSize().x, std::abs(delta.y) / map.tileSize().y));
    const int count = static_cast<int>(std::clamp<double>(needed, 1, kSubstepCap));
    if (needed > kSubstepCap)
        tracer.begin([&] {
            return Stage{
                .kind = Stage::Kind::Cap, .substeps = count, .wanted = needed, .from = move.box, .to = move.box};
        });

    Resolution result{.box = move.box, .contacts = shortened.contacts};
    for (int substep = 1; substep <= count; ++substep) {
        for (const Axis axis : kAxes) {
            if (delta[axis] != 0)
                sweepLeadingLine(map, move, {axis, delta[axis] / count, substep, count}, result, tracer);
        }
    }
    if (tracer && (delta.x == 0 || delta.y == 0))
        traceUnseen(map, move, result.box, result.box, tracer);
    return result;
}

} // namespace

Resolution resolveSubstep(const TileMap& map, const Move& move, Tracer tracer)
{
    return short_move::resolve(map, move, tracer, takeSubsteps, short_move::Down::WhenBlocked);
}

Vec2 walkingVelocity(Vec2 direction, double speed)
{
    const double length = direction.length();
    return (length > 1 ? direction / length : direction) * speed;
}

} // namespace tilestep
