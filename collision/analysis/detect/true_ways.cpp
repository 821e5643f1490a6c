#include "lattice.h"
#include "true_geometry.h"

#include <tilestep/world/shape_lookup.h>

// The part of TrueGeometry that asks whether a box could have got from one place to another.

namespace tilestep {

bool TrueGeometry::isPlainlyJoined(const Box& from, const Box& to) const
{
    const auto isClear = [this](const Box& a, const Box& b) {
        if (m_resolver.grain == Resolver::Grain::Continuous)
            return !isEmbedded(hull(a, b));
        return !mayBlock(hull(footprint(a), footprint(b)).grown(-kTolerance), Side::Up);
    };
    return std::ranges::any_of(kAxes, [&](Axis first) {
        const Box turn = from.at(first, to.low(first));
        return isClear(from, turn) && isClear(turn, to);
    });
}

Box TrueGeometry::leeway(Vec2 start, Vec2 end, bool climbs, bool slides) const
{
    Box corners = Box{}.at(start).swept(end - start);
    if (slides) {
        const double aside = std::abs(m_move.delta.y) / m_shapes.steepest();
        corners = hull(corners, Box{}.at(start).moved({m_move.delta.x, 0})).swept({-aside, 0}).swept({aside, 0});
    }
    const double slope = m_shapes.any() ? m_shapes.steepest() : m_map.tileSize().y / m_map.tileSize().x;
    const double rise = std::ceil(corners.w * (slope + m_move.options.stepUp) + m_move.options.stepUp);
    const double headroom = climbs ? std::min(rise, ShapeLookup(m_map).bounds().h) : 0;
    return corners.swept({0, -headroom}).swept({0, headroom});
}

bool TrueGeometry::isJoined(const Box& from, const Box& to) const
{
    if (isPlainlyJoined(from, to))
        return true;

    const bool byPixel = m_resolver.grain == Resolver::Grain::Pixel;
    const Vec2 start = byPixel ? Pixel::containing(from.position()).corner() : from.position();
    const Vec2 end = byPixel ? Pixel::containing(to.position()).corner() : to.position();
    const Box travelled = hull(footprint(from), footprint(to));
    const bool slides = maySlide(travelled);
    const bool climbs = mayClimb(slides ? hull(travelled, from.swept(m_move.delta)) : travelled);
    const Box corners = leeway(start, end, climbs, slides);
    const std::vector<Box> solid =
        byPixel ? std::vector<Box>()
                : innerRectangles({corners.x, corners.y, corners.w + from.w, corners.h + from.h}, from.size());

    // A way, if there is one, can keep to the positions at which the box is flush with something.
    constexpr double kMostWork = 4e7;
    if (byPixel && corners.w * corners.h + corners.w + corners.h > kMostWork / 16)
        return true;
    const auto stops = [&](Axis axis) {
        std::vector<double> found{start[axis], end[axis]};
        for (int pixel = 0; byPixel && pixel <= corners.size()[axis]; ++pixel)
            found.push_back(corners.low(axis) + pixel);
        for (const Box& rectangle : solid)
            found.insert(found.end(),
                         {std::clamp(rectangle.low(axis) - from.size()[axis], corners.low(axis), corners.high(axis)),
                          std::clamp(rectangle.high(axis), corners.low(axis), corners.high(axis))});
        std::ranges::sort(found, {}, [sign = end[axis] < start[axis] ? -1 : 1](double value) { return sign * value; });
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    };
    const Lattice lattice{stops(Axis::X), stops(Axis::Y)};
    if (static_cast<double>(lattice.columns.size() * lattice.rows.size()) * static_cast<double>(solid.size())
        > kMostWork)
        return true; // too much to decide, and a finding is never a guess
    return lattice.joins(start, end, {.inX = slides, .inY = climbs}, [&](Vec2 a, Vec2 b) {
        const Box swept = hull(from.at(a), from.at(b)).grown(-kTolerance);
        return byPixel ? !isEmbedded(from.at(b))
                       : std::ranges::none_of(solid, [&](const Box& rectangle) { return overlaps(swept, rectangle); });
    });
}

} // namespace tilestep
