#include "trapezoid.h"

#include <tilestep/geometry/sorting.h>

#include <cstddef>
#include <tuple>
#include <utility>

namespace tilestep {
namespace {

/// From left to right, or else from top to bottom.
Segment inReadingOrder(const Segment& edge)
{
    return std::pair(edge.to.x, edge.to.y) < std::pair(edge.from.x, edge.from.y) ? Segment{edge.to, edge.from} : edge;
}

/// Sweeps across a polygon in strips, within which no edge ends or crosses another. In each, the edges pair off from
/// the top, and a pair that goes on from the strip before lengthens the same trapezoid.
class StripSweep {
public:
    /// `edges` run from left to right, and are sorted by where they begin.
    explicit StripSweep(std::vector<Segment> edges) : m_edges(std::move(edges)), m_latestUnder(m_edges.size()) {}

    /// `columns` are those of the corners, ascending.
    std::optional<std::vector<Trapezoid>> run(std::span<const double> columns) &&
    {
        constexpr std::size_t kWorkForAnEdge = 512;
        std::size_t begun = 0;
        for (std::size_t column = 1; column < columns.size(); ++column) {
            double left = columns[column - 1];
            std::erase_if(m_active, [&](const Stretch& stretch) { return m_edges[stretch.edge].to.x <= left; });
            for (; begun < m_edges.size() && m_edges[begun].from.x <= left; ++begun)
                m_active.push_back({.edge = begun});

            for (double right = columns[column]; left < right;) {
                if (m_work > kWorkForAnEdge * m_edges.size())
                    return std::nullopt;
                sortBetween(left, right);
                if (const auto crossing = crossingBetween(left, right)) {
                    right = *crossing;
                } else {
                    pairOff(left, right);
                    left = std::exchange(right, columns[column]);
                }
            }
        }
        return std::move(m_trapezoids);
    }

private:
    /// An edge within the strip.
    struct Stretch {
        std::size_t edge = 0;
        double leftY = 0;
        double rightY = 0;
    };

    /// The trapezoid that was last begun under an edge.
    struct Latest {
        std::size_t trapezoid = 0;
        std::optional<std::size_t> bottomEdge;
    };

    void sortBetween(double left, double right)
    {
        m_work += m_active.size();
        for (Stretch& stretch : m_active)
            stretch = {stretch.edge, heightAt(m_edges[stretch.edge], left), heightAt(m_edges[stretch.edge], right)};
        sortBy(m_active,
               [](const Stretch& stretch) { return std::pair(stretch.leftY + stretch.rightY, stretch.edge); });
    }

    [[nodiscard]] std::optional<double> crossingBetween(double left, double right) const
    {
        constexpr double kRoundingOfHeights = 1e-9;
        for (std::size_t index = 1; index < m_active.size(); ++index) {
            const double leftGap = m_active[index].leftY - m_active[index - 1].leftY;
            const double rightGap = m_active[index].rightY - m_active[index - 1].rightY;
            if (std::min(leftGap, rightGap) >= -kRoundingOfHeights || leftGap == rightGap)
                continue;
            if (const double x = left + (right - left) * leftGap / (leftGap - rightGap); x > left && x < right)
                return x;
        }
        return std::nullopt;
    }

    void pairOff(double left, double right)
    {
        for (std::size_t index = 1; index < m_active.size(); index += 2) {
            const Stretch& top = m_active[index - 1];
            const Stretch& bottom = m_active[index];
            Latest& latest = m_latestUnder[top.edge];
            if (latest.bottomEdge != bottom.edge || m_trapezoids[latest.trapezoid].right() != left) {
                latest = {m_trapezoids.size(), bottom.edge};
                m_trapezoids.push_back({{.from = {left, top.leftY}},
                                        {.from = {left, bottom.leftY}},
                                        m_edges[top.edge],
                                        m_edges[bottom.edge]});
            }
            m_trapezoids[latest.trapezoid].top.to = {right, top.rightY};
            m_trapezoids[latest.trapezoid].bottom.to = {right, bottom.rightY};
        }
    }

    std::vector<Segment> m_edges;
    std::vector<Latest> m_latestUnder; ///< by edge
    std::vector<Stretch> m_active;     ///< from top to bottom
    std::vector<Trapezoid> m_trapezoids;
    std::size_t m_work = 0;
};

/// An upright edge is the side of a trapezoid, except where the outline doubles back along it and encloses nothing.
void addDoubledUprights(std::span<const Segment> uprights, std::vector<Trapezoid>& trapezoids)
{
    const Segment* lowest = nullptr; // of those so far in this column
    for (const Segment& upright : uprights) {
        const bool sameColumn = lowest && lowest->from.x == upright.from.x;
        if (sameColumn && upright.from.y < lowest->to.y)
            trapezoids.push_back(Trapezoid::ofLine(upright));
        if (!sameColumn || upright.to.y > lowest->to.y)
            lowest = &upright;
    }
}

} // namespace

Trapezoid Trapezoid::ofLine(Segment line)
{
    line = inReadingOrder(line);
    if (line.from.x == line.to.x)
        return {{line.from, line.from}, {line.to, line.to}, line, line};
    return {line, line, line, line};
}

std::optional<std::vector<Trapezoid>> cutIntoTrapezoids(std::span<const Vec2> corners)
{
    std::vector<Segment> across;
    std::vector<Segment> uprights;
    std::vector<double> columns;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Segment edge = inReadingOrder({corners[index], corners[(index + 1) % corners.size()]});
        if (edge.from != edge.to)
            (edge.from.x == edge.to.x ? uprights : across).push_back(edge);
        columns.push_back(corners[index].x);
    }
    const auto order = [](const Segment& edge) { return std::tuple(edge.from.x, edge.from.y, edge.to.x, edge.to.y); };
    sortBy(across, order);
    sortBy(uprights, order);
    sortBy(columns);

    auto trapezoids = StripSweep(std::move(across)).run(columns);
    if (trapezoids)
        addDoubledUprights(uprights, *trapezoids);
    return trapezoids;
}

} // namespace tilestep
