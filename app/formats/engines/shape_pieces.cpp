#include "shape_pieces.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace tilestep {
namespace {

/// Box2D stops a game with an error over a polygon whose corners are much closer than this, in pixels.
constexpr double kThinnestEnginePiece = 0.25;

double heightOnSegment(const Segment& edge, double x)
{
    return std::lerp(edge.from.y, edge.to.y, (x - edge.from.x) / (edge.to.x - edge.from.x));
}

/// The edges that are not upright, each from left to right, in the order in which they begin.
std::vector<Segment> rightwardEdges(const std::vector<Vec2>& points)
{
    std::vector<Segment> edges;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec2 a = points[index];
        const Vec2 b = points[(index + 1) % points.size()];
        if (a.x != b.x)
            edges.push_back(a.x < b.x ? Segment{a, b} : Segment{b, a});
    }
    std::ranges::stable_sort(edges, {}, [](const Segment& edge) { return edge.from.x; });
    return edges;
}

/// Each x at which an edge begins, ends or crosses another. Between two of them, the edges keep their order.
std::set<double> slabBorders(const std::vector<Segment>& edges)
{
    std::set<double> borders;
    for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
        borders.insert({edge->from.x, edge->to.x});
        for (auto other = edge + 1; other != edges.end() && other->from.x < edge->to.x; ++other) {
            const double left = other->from.x;
            const double right = std::min(edge->to.x, other->to.x);
            const double before = heightOnSegment(*edge, left) - heightOnSegment(*other, left);
            const double after = heightOnSegment(*edge, right) - heightOnSegment(*other, right);
            if (before * after < 0)
                borders.insert(std::lerp(left, right, before / (before - after)));
        }
    }
    return borders;
}

void addTrapezoid(std::vector<Polygon>& pieces, const Segment& top, const Segment& bottom, double left, double right)
{
    Polygon piece{{{left, heightOnSegment(top, left)}, {right, heightOnSegment(top, right)}}};
    for (const double x : {right, left}) {
        if (heightOnSegment(bottom, x) - heightOnSegment(top, x) >= kThinnestEnginePiece)
            piece.points.push_back({x, heightOnSegment(bottom, x)});
    }
    if (piece.points.size() >= 3 && right - left >= kThinnestEnginePiece)
        pieces.push_back(std::move(piece));
}

/// Cuts any polygon, by the even-odd rule, into pieces with upright sides. The first two points of each are its top.
std::vector<Polygon> trapezoidsOf(const std::vector<Vec2>& points)
{
    using Span = std::pair<const Segment*, const Segment*>;
    const std::vector<Segment> edges = rightwardEdges(points);
    const std::set<double> borders = slabBorders(edges);
    std::vector<Polygon> pieces;
    std::vector<const Segment*> crossing;
    std::map<Span, double> begun; // the pieces that reach the last border, and where they began
    auto next = edges.begin();
    for (auto border = borders.begin(); border != borders.end(); ++border) {
        const double x = *border;
        std::erase_if(crossing, [x](const Segment* edge) { return edge->to.x <= x; });
        for (; next != edges.end() && next->from.x <= x; ++next)
            crossing.push_back(&*next);
        const double middle = crossing.empty() ? x : std::midpoint(x, *std::next(border));
        std::ranges::stable_sort(crossing, {},
                                 [middle](const Segment* edge) { return heightOnSegment(*edge, middle); });

        std::map<Span, double> going;
        for (std::size_t index = 0; index + 1 < crossing.size(); index += 2) {
            const Span span{crossing[index], crossing[index + 1]};
            const auto earlier = begun.extract(span);
            going[span] = earlier ? earlier.mapped() : x;
        }
        for (const auto& [span, left] : begun)
            addTrapezoid(pieces, *span.first, *span.second, left, x);
        begun = std::move(going);
    }
    return pieces;
}

/// A line as strips that are a pixel thick. They lie under it, so that what lands on them is at the right height.
std::vector<Polygon> stripsUnderLine(const std::vector<Vec2>& points)
{
    std::vector<Polygon> strips;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const bool isRightward = points[index - 1].x <= points[index].x;
        const Vec2 a = points[isRightward ? index - 1 : index];
        const Vec2 b = points[isRightward ? index : index - 1];
        const Vec2 run = b - a;
        const Vec2 under = run.x >= std::abs(run.y) ? Vec2{0, 1} : Vec2{run.y > 0 ? -1.0 : 1.0, 0};
        if (std::max(run.x, std::abs(run.y)) >= kThinnestEnginePiece)
            strips.push_back({{a, b, b + under, a + under}});
    }
    return strips;
}

void addStepsOfPiece(std::vector<Box>& steps, const Polygon& piece, double width)
{
    const std::vector<Segment> edges = rightwardEdges(piece.points);
    const Box bounds = boundsOfPiece(piece);
    for (double left = bounds.x; left < bounds.right();) {
        const double right = std::min((std::floor(left / width) + 1) * width, bounds.right());
        double top = bounds.bottom();
        double bottom = bounds.y;
        for (const Segment& edge : edges) {
            if (edge.from.x >= right || edge.to.x <= left)
                continue;
            for (const double x : {std::max(left, edge.from.x), std::min(right, edge.to.x)}) {
                top = std::min(top, heightOnSegment(edge, x));
                bottom = std::max(bottom, heightOnSegment(edge, x));
            }
        }
        if (bottom > top)
            steps.push_back(Box::between({left, top}, {right, bottom}));
        left = right;
    }
}

} // namespace

std::vector<Polygon> convexPiecesOfShape(const CollisionShape& shape)
{
    return shape.isLine ? stripsUnderLine(shape.points) : trapezoidsOf(shape.points);
}

Box boundsOfPiece(const Polygon& piece)
{
    return CollisionShape{.points = piece.points}.bounds();
}

bool isUprightRectangle(const Polygon& piece)
{
    const auto isStraight = [&](std::size_t index) {
        const Vec2 edge = piece.points[(index + 1) % 4] - piece.points[index];
        return edge.x == 0 || edge.y == 0;
    };
    return piece.points.size() == 4 && isStraight(0) && isStraight(1) && isStraight(2) && isStraight(3);
}

Staircase staircaseOf(const std::vector<Polygon>& polygons)
{
    constexpr double kMostSteps = 20'000;
    double run = 0;
    for (const Polygon& polygon : polygons)
        run += boundsOfPiece(polygon).w;
    Staircase staircase{.stepWidth = std::max(std::ceil(run / kMostSteps), 1.0)};
    for (const Polygon& polygon : polygons)
        addStepsOfPiece(staircase.steps, polygon, staircase.stepWidth);
    return staircase;
}

} // namespace tilestep
