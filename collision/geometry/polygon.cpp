#include "polygon.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/sorting.h>

namespace tilestep {
namespace {

Segment edgeOf(const Polygon& polygon, std::size_t index)
{
    return {polygon.points[index], polygon.points[index + 1 < polygon.points.size() ? index + 1 : 0]};
}

bool crossesHeight(const Segment& edge, double y)
{
    return (edge.from.y > y) != (edge.to.y > y);
}

double crossingAt(const Segment& edge, double y)
{
    return edge.from.x + (y - edge.from.y) * (edge.to.x - edge.from.x) / (edge.to.y - edge.from.y);
}

/// Whether an edge comes between the centres of the pixel rows from `first` up to `end`.
bool entersRows(const Segment& edge, double first, double end)
{
    return std::min(edge.from.y, edge.to.y) <= end - 0.5 && std::max(edge.from.y, edge.to.y) > first + 0.5;
}

/// Counts a silhouette's pixels outside an outline in bands of rows, which it halves until all their rows are alike.
class OutsideCounter {
public:
    explicit OutsideCounter(const Silhouette& silhouette) : m_silhouette(silhouette), m_bounds(silhouette.bounds())
    {
        if (std::min(m_bounds.w, m_bounds.h) > limits::kExactPixelsPerSide)
            m_thinnestBand = m_bounds.h / limits::kPixelsPerSide;
    }

    /// In the rows from `first` up to `end`. It reorders `edges`.
    std::int64_t count(std::span<Segment> edges, double first, double end)
    {
        const auto others = std::partition(edges.begin(), edges.end(),
                                           [&](const Segment& edge) { return entersRows(edge, first, end); });
        edges = {edges.begin(), others};
        const auto crossesAll = [&](const Segment& edge) {
            return crossesHeight(edge, first + 0.5) && crossesHeight(edge, end - 0.5);
        };
        const auto keepsItsColumn = [&](const Segment& edge) {
            return columnOf(edge, first) == columnOf(edge, end - 1);
        };
        const double middle = std::floor((first + end) / 2);
        if (end - first <= 1
            || (std::ranges::all_of(edges, crossesAll)
                && (end - first <= m_thinnestBand || std::ranges::all_of(edges, keepsItsColumn))))
            return countAsInRow(edges, middle, first, end);
        return count(edges, first, middle) + count(edges, middle, end);
    }

private:
    /// The first column whose centre is not left of the edge, held within the silhouette.
    [[nodiscard]] double columnOf(const Segment& edge, double row) const
    {
        return std::clamp(std::ceil(crossingAt(edge, row + 0.5) - 0.5), m_bounds.x, m_bounds.right());
    }

    std::int64_t countAsInRow(std::span<const Segment> edges, double row, double first, double end)
    {
        m_columns.resize(edges.size());
        std::ranges::transform(edges, m_columns.begin(), [&](const Segment& edge) { return columnOf(edge, row); });
        sortBy(m_columns);
        std::int64_t total = 0;
        for (std::size_t index = 0; index <= m_columns.size(); index += 2) {
            const double left = index > 0 ? m_columns[index - 1] : m_bounds.x;
            const double right = index < m_columns.size() ? m_columns[index] : m_bounds.right();
            total += m_silhouette.countIn(Box::between({left, first}, {right, end}));
        }
        return total;
    }

    const Silhouette& m_silhouette;
    Box m_bounds;
    double m_thinnestBand = 1; ///< in rows
    std::vector<double> m_columns;
};

} // namespace

bool Polygon::contains(Vec2 point) const
{
    bool inside = false;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Segment edge = edgeOf(*this, index);
        inside = inside != (crossesHeight(edge, point.y) && crossingAt(edge, point.y) <= point.x);
    }
    return inside;
}

std::int64_t countOutside(const Silhouette& silhouette, const Polygon& polygon)
{
    const Box& bounds = silhouette.bounds();
    if (bounds.empty())
        return 0;
    std::vector<Segment> edges;
    for (std::size_t index = 0; index < polygon.points.size(); ++index) {
        if (const Segment edge = edgeOf(polygon, index); entersRows(edge, bounds.y, bounds.bottom()))
            edges.push_back(edge);
    }
    return OutsideCounter(silhouette).count(edges, bounds.y, bounds.bottom());
}

} // namespace tilestep
