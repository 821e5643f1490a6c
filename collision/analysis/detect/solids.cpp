#include "solids.h"

namespace tilestep {
namespace {

template <typename Test>
bool anyEdgeOf(const Solid& solid, Test test)
{
    const std::vector<Vec2>& points = solid.outline.points;
    for (std::size_t index = solid.isLine ? 1 : 0; index < points.size(); ++index) {
        if (test(Segment{points[(index + points.size() - 1) % points.size()], points[index]}))
            return true;
    }
    return false;
}

/// Touching counts.
bool segmentMeetsBox(const Segment& segment, const Box& box)
{
    double enters = 0;
    double leaves = 1;
    for (const Axis axis : kAxes) {
        const double start = segment.from[axis];
        const double run = segment.to[axis] - start;
        if (run == 0 && (start < box.low(axis) || start > box.high(axis)))
            return false;
        if (run == 0)
            continue;
        const double atLow = (box.low(axis) - start) / run;
        const double atHigh = (box.high(axis) - start) / run;
        enters = std::max(enters, std::min(atLow, atHigh));
        leaves = std::min(leaves, std::max(atLow, atHigh));
    }
    return enters <= leaves;
}

double pointToSegment(Vec2 point, const Segment& segment)
{
    const Vec2 run = segment.to - segment.from;
    const Vec2 offset = point - segment.from;
    const double square = run.x * run.x + run.y * run.y;
    const double along = square > 0 ? std::clamp((offset.x * run.x + offset.y * run.y) / square, 0.0, 1.0) : 0;
    return (offset - run * along).length();
}

/// Of two that do not meet.
double segmentToBox(const Segment& segment, const Box& box)
{
    double least = HUGE_VAL;
    for (const Vec2 end : {segment.from, segment.to}) {
        const Vec2 nearest{std::min(std::max(end.x, box.x), box.right()),
                           std::min(std::max(end.y, box.y), box.bottom())};
        least = std::min(least, (end - nearest).length());
    }
    for (const double x : {box.x, box.right()}) {
        for (const double y : {box.y, box.bottom()})
            least = std::min(least, pointToSegment({x, y}, segment));
    }
    return least;
}

/// Where `holds` turns true, on the way from `low`, where it is not, to `high`, where it is.
template <typename Holds>
double turningPoint(double low, double high, Holds holds)
{
    constexpr int kHalvings = 32;
    for (int halving = 0; halving < kHalvings; ++halving) {
        const double middle = (low + high) / 2;
        (holds(middle) ? high : low) = middle;
    }
    return high;
}

} // namespace

Solid Solid::ofBox(Sort sort, const Box& box)
{
    return {.sort = sort, .outline = {CollisionShape::rectangle(box).points}, .bounds = box};
}

Solid Solid::ofShape(Sort sort, const CollisionShape& shape, Vec2 origin)
{
    Solid solid{.sort = sort,
                .outline = {shape.points},
                .bounds = shape.bounds().moved(origin),
                .isLine = shape.isLine,
                .isOneWay = shape.role != CollisionShape::Role::Solid,
                .name = shape.name};
    for (Vec2& point : solid.outline.points)
        point = point + origin;
    return solid;
}

bool Solid::slantsThrough(const Box& area) const
{
    return anyEdgeOf(*this, [&](const Segment& edge) {
        return edge.from.x != edge.to.x && edge.from.y != edge.to.y && segmentMeetsBox(edge, area);
    });
}

RoundedBox RoundedBox::in(const Box& box, bool isRound)
{
    const double half = isRound ? std::min(box.w, box.h) / 2 : 0;
    return {box.grown(-half), half};
}

RoundedBox RoundedBox::eroded(double depth) const
{
    const double rim = std::min(depth, 0.45 * (std::min(core.w, core.h) + 2 * radius));
    return radius > 0 ? RoundedBox{core, radius - rim} : RoundedBox{core.grown(-rim)};
}

bool RoundedBox::meets(const Solid& solid) const
{
    if (!overlaps(core.grown(radius), solid.bounds))
        return false;
    const auto isWithin = [this](const Segment& edge) {
        return segmentMeetsBox(edge, core) || (radius > 0 && segmentToBox(edge, core) < radius);
    };
    return anyEdgeOf(solid, isWithin) || (!solid.isLine && solid.outline.contains(core.centre()));
}

double RoundedBox::depthIn(const Solid& solid) const
{
    double least = HUGE_VAL;
    for (const Side side : kSides) {
        const auto isOut = [&](double distance) {
            return !moved(Vec2::along(axisOf(side), signOf(side) * distance)).meets(solid);
        };
        double far = 1.0 / 64;
        while (far < least && !isOut(far))
            far *= 2;
        if (isOut(std::min(far, least)))
            least = turningPoint(0, std::min(far, least), isOut);
    }
    return least;
}

std::optional<double> gapTo(const Solid& solid, const Box& box, Side side, double most)
{
    const auto meetsWithin = [&](double distance) {
        return RoundedBox{box.swept(Vec2::along(axisOf(side), signOf(side) * distance))}.meets(solid);
    };
    return meetsWithin(most) ? std::optional(turningPoint(0, most, meetsWithin)) : std::nullopt;
}

} // namespace tilestep
