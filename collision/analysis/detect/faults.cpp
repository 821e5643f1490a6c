#include "faults.h"

#include <tilestep/geometry/text.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {
namespace {

/// Enough to show two digits of a fault of this size.
int decimalsFor(double pixels)
{
    constexpr int kMost = 9;
    int decimals = 2;
    for (double shown = pixels * 100; shown > 0 && shown < 10 && decimals < kMost; shown *= 10)
        ++decimals;
    return decimals;
}

std::string pixelsText(double pixels)
{
    return roundedText(pixels, decimalsFor(pixels)) + " px";
}

std::string pointText(Vec2 point, double pixels)
{
    return concat("(", roundedText(point.x, decimalsFor(pixels)), ", ", roundedText(point.y, decimalsFor(pixels)), ")");
}

std::string_view directionText(Side side)
{
    if (axisOf(side) == Axis::X)
        return "sideways";
    return side == Side::Up ? "upward" : "downward";
}

Vec2 displacementOf(const JudgedMove& judged)
{
    return judged.end.centre() - judged.move.box.centre();
}

std::string_view directionText(const JudgedMove& judged)
{
    if (judged.end.size() != judged.move.box.size())
        return "by changing size";
    const Vec2 moved = displacementOf(judged);
    const Axis axis = std::abs(moved.x) >= std::abs(moved.y) ? Axis::X : Axis::Y;
    return directionText(leadingSide(axis, moved[axis]));
}

std::string speedText(const JudgedMove& judged)
{
    const double wanted = judged.end.size() == judged.move.box.size() ? judged.move.delta.length() : 0;
    return concat("at ", pixelsText(std::max(displacementOf(judged).length(), wanted)), " a frame");
}

std::string_view sortText(const Solid* solid)
{
    constexpr std::array kSorts{"a full tile", "a slope", "a shape", "a solid entity", "the edge of the map"};
    return solid ? kSorts[static_cast<std::size_t>(solid->sort)] : "solid area";
}

std::string solidText(const JudgedMove& judged, const Solid* solid)
{
    if (solid && solid->cell)
        return Narrator(judged.map).name(*solid->cell);
    if (solid && !solid->name.empty())
        return solid->name;
    if (solid && solid->sort == Solid::Sort::Shape)
        return "the shape at " + textOf(solid->bounds.position());
    return std::string(sortText(solid));
}

/// The solid to which `measure` gives the least, with that. It is null if `measure` gives none anything.
template <typename Measure>
std::pair<const Solid*, double> leastAmong(const std::vector<Solid>& solids, Measure measure)
{
    std::pair<const Solid*, double> least{nullptr, 0};
    for (const Solid& solid : solids) {
        if (const std::optional<double> value = measure(solid); value && (!least.first || *value < least.second))
            least = {&solid, *value};
    }
    return least;
}

Finding faultOf(const JudgedMove& judged, Finding::Kind kind, double pixels, std::string cause, std::string message)
{
    return {.kind = kind,
            .at = judged.move.box.position(),
            .message = std::move(message),
            .cause = std::move(cause),
            .pixels = pixels};
}

std::string progressText(const JudgedMove& judged, const AxisProgress& progress, double pixels)
{
    const Axis axis = axisOf(progress.side);
    return concat(axis == Axis::X ? "X" : "Y", " wanted ", signedText(judged.move.delta[axis], decimalsFor(pixels)),
                  " and moved ", signedText(signOf(progress.side) * progress.made, decimalsFor(pixels)));
}

} // namespace

Finding embeddedFault(const JudgedMove& judged)
{
    const RoundedBox mover = RoundedBox::in(judged.resolver.footprint(judged.map, judged.end), judged.isRound());
    const std::vector<Solid> solids = judged.solidsIn(judged.end.grown(1));
    // Only the resolver knows which of a mask's pixels count.
    const bool isMasked = judged.move.mask && judged.resolver.grain == Resolver::Grain::Pixel;
    const auto [deepest, negated] = leastAmong(solids, [&](const Solid& solid) {
        const bool isIn = !isMasked && !solid.isOneWay && mover.eroded(JudgedMove::kLeastTolerance).meets(solid);
        return isIn ? std::optional(-mover.depthIn(solid)) : std::nullopt;
    });
    const double depth = std::abs(negated);
    return faultOf(judged, Finding::Kind::Embedded, depth, concat(directionText(judged), " into ", sortText(deepest)),
                   concat("It ends at ", pointText(judged.end.position(), depth), ", ",
                          deepest ? pixelsText(depth) + " deep in " : "inside ", solidText(judged, deepest), ", ",
                          speedText(judged), "."));
}

Finding outOfBoundsFault(const JudgedMove& judged)
{
    const Box body = judged.resolver.footprint(judged.map, judged.end, judged.move.mask);
    const auto past = [&](Side side) {
        return judged.map.pits().has(side) ? 0 : signOf(side) * (body.edge(side) - judged.map.bounds().edge(side));
    };
    const double depth = past(std::ranges::max(kSides, {}, past));
    return faultOf(judged, Finding::Kind::OutOfBounds, depth, std::string(directionText(judged)),
                   concat("It ends at ", pointText(judged.end.position(), depth), ", ", pixelsText(depth),
                          " past a solid edge of the map, ", speedText(judged), "."));
}

Finding tunnelledFault(const JudgedMove& judged)
{
    const Box from = judged.move.box;
    const Vec2 moved = displacementOf(judged);
    const std::vector<Solid> solids = judged.solidsIn(hull(from, judged.end));
    const RoundedBox mover = RoundedBox::in(from, judged.isRound()).eroded(judged.tolerance);
    constexpr int kMostPlaces = 256;
    const int places = std::clamp(ceilToInt(2 * moved.length() / std::min(from.w, from.h)), 1, kMostPlaces);
    const Solid* first = leastAmong(solids, [&](const Solid& solid) -> std::optional<double> {
                             for (int place = 1; place < places && !solid.isOneWay; ++place) {
                                 if (mover.moved(moved * place / places).meets(solid))
                                     return place;
                             }
                             return std::nullopt;
                         }).first;
    return faultOf(judged, Finding::Kind::Tunnelled, moved.length(),
                   concat(directionText(judged), " through ", sortText(first)),
                   concat("No free way leads from ", textOf(from.position()), " to ", textOf(judged.end.position()),
                          ": it passed through ", solidText(judged, first), ", ", speedText(judged), "."));
}

Finding pushedBackFault(const JudgedMove& judged, const AxisProgress& progress)
{
    const double pixels = std::abs(progress.made);
    return faultOf(judged, Finding::Kind::PushedBack, pixels, std::string(directionText(progress.side)),
                   progressText(judged, progress, pixels) + ".");
}

Finding snaggedFault(const JudgedMove& judged, const AxisProgress& progress)
{
    return faultOf(judged, Finding::Kind::Snagged, progress.shortfall, std::string(directionText(progress.side)),
                   progressText(judged, progress, progress.shortfall) + ", with nothing solid in its way.");
}

Finding notFlushFault(const JudgedMove& judged, const AxisProgress& progress)
{
    const double reach = progress.shortfall + 2 * judged.tolerance;
    const Box body =
        judged.resolver.footprint(judged.map, judged.end, judged.move.mask).grown(-JudgedMove::kLeastTolerance);
    const std::vector<Solid> solids = judged.solidsIn(body.grown(reach));
    const auto [nearest, found] =
        leastAmong(solids, [&](const Solid& solid) { return gapTo(solid, body, progress.side, reach); });
    const bool isMeasured = nearest && found > 2 * JudgedMove::kLeastTolerance;
    const double gap = isMeasured ? found - JudgedMove::kLeastTolerance : progress.shortfall;
    return faultOf(judged, Finding::Kind::NotFlush, gap,
                   concat(directionText(progress.side), " toward ", sortText(nearest)),
                   concat(progressText(judged, progress, gap), ", which leaves a gap",
                          isMeasured ? " of " + pixelsText(gap) : "", " before ", solidText(judged, nearest), "."));
}

std::optional<Finding> substepCapFault(const JudgedMove& judged)
{
    const Vec2 delta = judged.move.delta;
    const Vec2 tile = judged.map.tileSize();
    const double tiles = std::max(std::abs(delta.x) / tile.x, std::abs(delta.y) / tile.y);
    if (tiles <= judged.resolver.substepCap)
        return std::nullopt;
    return faultOf(judged, Finding::Kind::SubstepCap, 0, {},
                   concat("The move needs ", std::ceil(tiles), " substeps, but ", judged.resolver.name, " allows ",
                          judged.resolver.substepCap, "."));
}

} // namespace tilestep
