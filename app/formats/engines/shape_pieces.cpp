#include "shape_pieces.h"

#include <algorithm>
#include <cmath>

namespace tilestep {
namespace {

/// Box2D stops a game with an error over a polygon whose corners are much closer than this, in pixels.
constexpr double kThinnestEnginePiece = 0.25;

double heightOnSegment(const Segment& edge, double x)
{
    return std::lerp(edge.from.y, edge.to.y, (x - edge.from.x) / (edge.to.x - edge.from.x));
}

/// Joins the corners of a trapezoid's upright side where it is too short. Returns whether a polygon is left.
bool weldShortSides(Polygon& piece)
{
    std::vector<Vec2>& points = piece.points;
    const std::array<Vec2, 2> top{points[0], points[1]};
    const auto isJustUnderTop = [&](Vec2 point) {
        return point.y - top[point.x == top[0].x ? 0 : 1].y < kThinnestEnginePiece;
    };
    points.erase(std::remove_if(points.begin() + 2, points.end(), isJustUnderTop), points.end());
    return points.size() >= 3 && top[1].x - top[0].x >= kThinnestEnginePiece;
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
    const Box bounds = boundsOfPiece(piece);
    for (double left = bounds.x; left < bounds.right();) {
        const double right = std::min((std::floor(left / width) + 1) * width, bounds.right());
        double top = bounds.bottom();
        double bottom = bounds.y;
        for (std::size_t index = 0; index < piece.points.size(); ++index) {
            Segment edge{piece.points[index], piece.points[(index + 1) % piece.points.size()]};
            if (edge.from.x > edge.to.x)
                std::swap(edge.from, edge.to);
            if (edge.from.x == edge.to.x || edge.from.x >= right || edge.to.x <= left)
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
    std::vector<Polygon> pieces = shape.isLine ? stripsUnderLine(shape.points) : std::vector<Polygon>{};
    for (Polygon& piece : convexPieces(shape)) {
        if (weldShortSides(piece))
            pieces.push_back(std::move(piece));
    }
    return pieces;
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
