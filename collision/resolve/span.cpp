#include "span.h"

#include "solid_ids.h"

namespace tilestep {
namespace {

SpanResult resolveSpanAlong(Axis axis, const TileMap& map, const Box& box, double target, std::string_view group,
                            Tracer tracer)
{
    if (target == box.low(axis))
        return {.position = target};

    const Side side = leadingSide(axis, target - box.low(axis));
    const bool forward = signOf(side) > 0;
    const double size = map.tileSize()[axis];
    const double sizeAcross = map.tileSize()[across(axis)];
    const double leadingPixel = forward ? target + box.size()[axis] - 1 : target;

    tracer.begin([&] { return Stage{.side = side, .wanted = target - box.low(axis), .from = box}; });
    SpanResult result{.position = target};
    if (lineIsSolid(map, group, side, leadingPixel / size, box.low(across(axis)) / sizeAcross,
                    (box.high(across(axis)) - 1) / sizeAcross, tracer)) {
        result.contact = side;
        result.position =
            forward ? std::floor(std::min(map.bounds().high(axis) - 1, leadingPixel) / size) * size - box.size()[axis]
                    : (std::floor(std::max(map.bounds().low(axis), target) / size) + 1) * size;
    }
    tracer.end(box.at(axis, result.position), result.contact.has_value());
    return result;
}

} // namespace

SpanResult resolveSpanX(const TileMap& map, const Box& box, double target, std::string_view group, Tracer tracer)
{
    return resolveSpanAlong(Axis::X, map, box, target, group, tracer);
}

SpanResult resolveSpanY(const TileMap& map, const Box& box, double target, std::string_view group, Tracer tracer)
{
    return resolveSpanAlong(Axis::Y, map, box, target, group, tracer);
}

Resolution resolveSpan(const TileMap& map, const Move& move, Tracer tracer)
{
    const Shortened shortened = shortenAgainstObstacles(move, tracer);
    const Vec2 target = move.box.position() + shortened.delta;

    const SpanResult x = resolveSpanX(map, move.box, target.x, move.group, tracer);
    const Box turn = move.box.at(Axis::X, x.position);
    const SpanResult y = resolveSpanY(map, move.options.staleRect ? move.box : turn, target.y, move.group, tracer);

    Resolution result{.box = turn.at(Axis::Y, y.position), .contacts = shortened.contacts};
    for (const auto& contact : {x.contact, y.contact}) {
        if (contact)
            result.contacts.set(*contact);
    }
    traceUnseen(map, move, turn, result.box, tracer);
    return result;
}

} // namespace tilestep
