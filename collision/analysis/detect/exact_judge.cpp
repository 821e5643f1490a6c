#include "faults.h"
#include "true_geometry.h"

namespace tilestep {
namespace {

constexpr double kNegligible = TrueGeometry::kTolerance;

/// The displacement that a faultless resolver of this grain would make in open space.
Vec2 owedDisplacement(const TileMap& map, const Resolver& resolver, const Move& move)
{
    Vec2 owed = move.delta;
    for (const Axis axis : kAxes) {
        if (resolver.grain == Resolver::Grain::Cell)
            owed[axis] = std::round(owed[axis] / map.tileSize()[axis]) * map.tileSize()[axis];
        else if (resolver.grain == Resolver::Grain::Pixel)
            owed[axis] =
                std::floor(move.box.low(axis) + (owed[axis] - std::clamp(owed[axis], -kNegligible, kNegligible)))
                - std::floor(move.box.low(axis));
    }
    return owed;
}

/// Whether a slope or a step explains why a box that was owed `owed` pixels downward ends at another height.
///
/// After the last surface that it touched, a box has only its own displacement. So on its way across there must be a
/// surface at the height where it ends, or as far before that as it was owed.
bool isGuidedBySurface(const TrueGeometry& geometry, const Box& from, const Box& to, double owed)
{
    const Box way = hull(from.at(Axis::Y, to.y), to);
    const bool endsHigh = to.y < from.y + owed;
    return ((endsHigh || owed >= 0) && geometry.hasSurface(way, Side::Down, -owed))
           || (!endsHigh && geometry.hasSurface(way, Side::Up, -owed));
}

} // namespace

void judgeExactly(const JudgedMove& judged, std::vector<Finding>& findings)
{
    const TileMap& map = judged.map;
    const Resolver& resolver = judged.resolver;
    const Move& move = judged.move;
    const auto report = [&](Finding finding) {
        if (finding.pixels == 0 || finding.pixels > judged.tolerance || judged.tolerance <= kNegligible)
            findings.push_back(std::move(finding));
    };
    if (auto capped = resolver.substepCap < HUGE_VAL ? substepCapFault(judged) : std::nullopt)
        report(std::move(*capped));

    const TrueGeometry geometry(map, resolver, move);
    const Box from = geometry.footprint(move.box);
    const Box to = geometry.footprint(judged.end);
    // One look settles most moves: nothing lies anywhere between their two ends.
    const Box between = hull(from, to).grown(-kNegligible);
    const bool inTheOpen = !between.empty() && !geometry.mayBlock(between, Side::Up);
    if (inTheOpen && resolver.grain == Resolver::Grain::Continuous && judged.end == move.box.moved(move.delta))
        return;
    if (!inTheOpen && !geometry.isFree(move.box))
        return;
    const bool outside = !inTheOpen && geometry.isOutOfBounds(judged.end);
    const bool embedded = !inTheOpen && geometry.isEmbedded(judged.end);
    if (outside)
        report(outOfBoundsFault(judged));
    if (embedded)
        report(embeddedFault(judged));
    if (!inTheOpen && !outside && !embedded && !geometry.isJoined(move.box, judged.end))
        report(tunnelledFault(judged));

    const Vec2 owed = owedDisplacement(map, resolver, move);
    const Box travelled =
        resolver.grain == Resolver::Grain::Cell ? resolver.footprint(map, hull(from, to)) : hull(from, to);
    if (geometry.maySlide(travelled))
        return;
    for (const Axis axis : kAxes) {
        const Side side = leadingSide(axis, move.delta[axis]);
        const double progress = signOf(side) * (to.low(axis) - from.low(axis));
        const double shortfall = std::abs(owed[axis]) - progress;
        const bool pushedBack = progress < -kNegligible || (move.delta[axis] == 0 && progress > kNegligible);
        if (!pushedBack && shortfall <= kNegligible)
            continue;
        const bool climbs = axis == Axis::Y && geometry.mayClimb(travelled);
        if (climbs && isGuidedBySurface(geometry, from, to, owed.y))
            continue;

        const auto blockedWithin = [&](double reach) {
            if (climbs)
                return geometry.hasSurface(to, side, signOf(side) * reach);
            return geometry.mayBlock(
                travelled.grown(-kNegligible).swept(Vec2::along(axis, signOf(side) * (reach + kNegligible))), side);
        };
        if (pushedBack)
            report(pushedBackFault(judged, {side, progress, shortfall}));
        else if (!climbs && blockedWithin(2 * kNegligible))
            continue;
        else if (!blockedWithin(shortfall + kNegligible))
            report(snaggedFault(judged, {side, progress, shortfall}));
        else
            report(notFlushFault(judged, {side, progress, shortfall}));
    }
}

} // namespace tilestep
