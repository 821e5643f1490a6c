#include "probe.h"

#include "solid_ids.h"

namespace tilestep {
namespace {

constexpr std::array kCorrectionOrder{Side::Up, Side::Down, Side::Left, Side::Right};

/// The coordinate of the box's outermost pixel on `side`.
double outermostPixel(const Box& box, Side side)
{
    return signOf(side) < 0 ? box.edge(side) : box.edge(side) - 1;
}

bool sampleEdge(const TileMap& map, const Move& move, const Box& box, Side side, Tracer tracer)
{
    const ResolverOptions& options = move.options;
    const Axis along = across(axisOf(side));
    const double lastOffset = box.size()[along] - options.tolerance - 1;

    bool contact = false;
    tracer.begin(
        [&] { return Stage{.kind = Stage::Kind::Sample, .side = side, .margin = options.tolerance, .from = box}; });
    for (double offset = options.tolerance;;) {
        Vec2 point;
        point[axisOf(side)] = outermostPixel(box, side);
        point[along] = box.low(along) + std::min(offset, lastOffset);
        const Cell cell = map.cellAt(point);
        const bool solid = map.isSolidFor(cell, move.group) && (options.outsideSolid || map.at(cell) != kOutside);
        tracer.test([&] {
            return Test{solid ? Verdict::SampleSolid : Verdict::SampleEmpty, cell, map.boundsOf(cell), side, 0, point};
        });
        contact = contact || solid;
        if (offset >= lastOffset || point[along] >= map.bounds().high(along))
            break;
        // All samples outside the map agree, so those before it are skipped, as are those after it.
        offset += options.approximation
                  * std::max(1.0, std::floor((map.bounds().low(along) - point[along]) / options.approximation));
    }
    tracer.end(box, contact);
    return contact;
}

Box corrected(const TileMap& map, const Box& box, Side side)
{
    const Axis axis = axisOf(side);
    const double size = map.tileSize()[axis];
    const double line = std::floor(outermostPixel(box, side) / size);
    return box.at(axis, signOf(side) < 0 ? (line + 1) * size : line * size - box.size()[axis]);
}

/// Says why no sample fell in a solid cell that the box, which was sampled where it is, overlaps.
Test explainUnsampled(Test sunk, const Box& box, const ResolverOptions& options)
{
    const Box common = intersection(box, sunk.area);
    const auto inCorner = [&](Axis axis) {
        return common.high(axis) <= box.low(axis) + options.tolerance
               || common.low(axis) > box.high(axis) - options.tolerance - 1;
    };
    if (inCorner(Axis::X) && inCorner(Axis::Y))
        return {Verdict::WithinTolerance, sunk.subject, sunk.area, sunk.side, options.tolerance};
    if (sunk.amount >= 1)
        return {Verdict::BetweenSamples, sunk.subject, sunk.area, sunk.side, options.approximation};
    return sunk;
}

} // namespace

Resolution resolveProbe(const TileMap& map, const Move& move, Tracer tracer)
{
    const Shortened shortened = shortenAgainstObstacles(move, tracer);
    const Box leapt = move.box.moved(shortened.delta);
    tracer.begin([&] { return Stage{.kind = Stage::Kind::Leap, .from = move.box, .to = leapt}; });

    Resolution result{.box = leapt};
    for (const Side side : kCorrectionOrder)
        result.contacts.set(side, sampleEdge(map, move, leapt, side, tracer));

    for (const Side side : kCorrectionOrder) {
        if (!result.contacts.has(side))
            continue;
        tracer.begin([&] { return Stage{.kind = Stage::Kind::Correct, .side = side, .from = result.box}; });
        result.box = corrected(map, result.box, side);
        tracer.end(result.box, true);
    }

    if (tracer) {
        traceUnseen(map, move, move.box.at(Axis::X, result.box.x), result.box, tracer, [&](const Test& sunk) {
            return result.contacts.empty() ? explainUnsampled(sunk, leapt, move.options) : sunk;
        });
    }
    result.contacts.add(shortened.contacts);
    return result;
}

} // namespace tilestep
