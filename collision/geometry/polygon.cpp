#include "polygon.h"

namespace tilestep {
namespace {

/// Calls `visit(x)` wherever the outline crosses the horizontal line at `y`.
template <typename Visit>
void forEachCrossing(const Polygon& polygon, double y, Visit visit)
{
    for (std::size_t index = 0; index < polygon.points.size(); ++index) {
        const Vec2 a = polygon.points[index];
        const Vec2 b = polygon.points[(index + 1) % polygon.points.size()];
        if ((a.y > y) != (b.y > y))
            visit(a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y));
    }
}

} // namespace

bool Polygon::contains(Vec2 point) const
{
    bool inside = false;
    forEachCrossing(*this, point.y, [&](double x) { inside = inside != (x <= point.x); });
    return inside;
}

std::int64_t countOutside(const Silhouette& silhouette, const Polygon& polygon)
{
    if (polygon.points.empty())
        return silhouette.count();
    const auto [top, bottom] = std::ranges::minmax(polygon.points, {}, &Vec2::y);
    const int firstRow = floorToInt(std::max(silhouette.bounds().y, top.y));
    const int endRow = ceilToInt(std::min(silhouette.bounds().bottom(), bottom.y));

    std::int64_t inside = 0;
    std::vector<double> crossings;
    for (int row = firstRow; row < endRow; ++row) {
        crossings.clear();
        forEachCrossing(polygon, row + 0.5, [&](double x) { crossings.push_back(std::ceil(x - 0.5)); });
        std::ranges::sort(crossings);
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2)
            inside +=
                silhouette.countIn(Box::between({crossings[index], row + 0.0}, {crossings[index + 1], row + 1.0}));
    }
    return silhouette.count() - inside;
}

} // namespace tilestep
