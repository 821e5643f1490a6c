#include "outline_tracer.h"

#include <tuple>

namespace tilestep {
namespace {

/// Where an edge along an axis begins or ends. Summed along their line, the edges that two shapes share cancel.
struct EdgeEnd {
    Axis axis = Axis::X;
    double line = 0;
    double along = 0;
    int change = 0;
};

double crossOf(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

std::pair<double, double> readingOrder(Vec2 point)
{
    return {point.y, point.x};
}

std::vector<Segment> unsharedEdges(std::span<const Box> boxes, std::span<const Polygon> polygons)
{
    std::vector<Segment> edges;
    std::vector<EdgeEnd> ends;
    const auto add = [&](std::span<const Vec2> corners) {
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vec2 from = corners[index];
            const Vec2 to = corners[(index + 1) % corners.size()];
            if (from.x != to.x && from.y != to.y) {
                edges.push_back({from, to});
                continue;
            }
            const Axis axis = from.y == to.y ? Axis::X : Axis::Y;
            ends.push_back({axis, from[across(axis)], from[axis], 1});
            ends.push_back({axis, from[across(axis)], to[axis], -1});
        }
    };
    for (const Box& box : boxes)
        add(std::array<Vec2, 4>{
            {box.position(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}}});
    for (const Polygon& polygon : polygons)
        add(polygon.points);

    std::ranges::sort(ends, {}, [](const EdgeEnd& end) { return std::tuple(end.axis, end.line, end.along); });
    int direction = 0;
    for (std::size_t index = 0; index + 1 < ends.size(); ++index) {
        const EdgeEnd& end = ends[index];
        direction += end.change;
        if (direction == 0 || ends[index + 1].along == end.along)
            continue;
        const Vec2 line = Vec2::along(across(end.axis), end.line);
        const Vec2 low = line + Vec2::along(end.axis, end.along);
        const Vec2 high = line + Vec2::along(end.axis, ends[index + 1].along);
        edges.push_back(direction > 0 ? Segment{low, high} : Segment{high, low});
    }
    return edges;
}

/// Grows with the turn to the right from one direction to the next, from -2 to 2. Not atan2(), whose last digit
/// differs between C libraries.
double rightwardTurn(Vec2 before, Vec2 after)
{
    const double cosine = (before.x * after.x + before.y * after.y) / (before.length() * after.length());
    return crossOf(before, after) < 0 ? cosine - 1 : 1 - cosine;
}

Polygon withoutStraightCorners(const std::vector<Vec2>& points)
{
    Polygon polygon;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec2 before = points[index] - points[(index + points.size() - 1) % points.size()];
        const Vec2 after = points[(index + 1) % points.size()] - points[index];
        if (std::abs(crossOf(before, after)) > 1e-12 * before.length() * after.length())
            polygon.points.push_back(points[index]);
    }
    return polygon;
}

} // namespace

std::vector<Polygon> traceOutlines(std::span<const Box> boxes, std::span<const Polygon> polygons)
{
    std::vector<Segment> edges = unsharedEdges(boxes, polygons);
    const auto startOf = [](const Segment& edge) { return readingOrder(edge.from); };
    std::ranges::sort(edges, {}, [&](const Segment& edge) { return std::pair(startOf(edge), readingOrder(edge.to)); });

    std::vector<Polygon> outlines;
    std::vector<bool> used(edges.size());
    for (std::size_t first = 0; first < edges.size(); ++first) {
        std::vector<Vec2> points;
        for (std::size_t current = first; !used[current];) {
            used[current] = true;
            const Segment edge = edges[current];
            points.push_back(edge.from);

            // The solid side is on the right, so the sharpest right turn stays with the same shape.
            double sharpest = -3;
            for (auto next = std::ranges::lower_bound(edges, readingOrder(edge.to), {}, startOf);
                 next != edges.end() && next->from == edge.to; ++next) {
                const auto index = static_cast<std::size_t>(next - edges.begin());
                const double turn = rightwardTurn(edge.to - edge.from, next->to - next->from);
                if (turn > sharpest && (!used[index] || index == first)) {
                    sharpest = turn;
                    current = index;
                }
            }
        }
        if (Polygon outline = withoutStraightCorners(points); outline.points.size() >= 3)
            outlines.push_back(std::move(outline));
    }
    return outlines;
}

} // namespace tilestep
