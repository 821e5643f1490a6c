#include "position_grid.h"

namespace tilestep {
namespace {

/// What is thin or slanted is sure to close a way only if the boxes of neighbouring regions have a part in common.
std::vector<double> withNarrowRegions(const std::vector<double>& lines, double widest)
{
    constexpr int kMostPieces = 4;
    std::vector<double> more{lines.front()};
    for (const double line : std::span(lines).subspan(1)) {
        const double from = more.back();
        const int pieces = std::clamp(ceilToInt((line - from) / widest - 1e-3), 1, kMostPieces);
        for (int piece = 1; piece < pieces; ++piece)
            more.push_back(from + (line - from) * piece / pieces);
        more.push_back(line);
    }
    return more;
}

} // namespace

std::optional<PositionGrid> PositionGrid::of(const ReachProblem& problem, const EntityRanges& entities)
{
    const TileMap& map = problem.map();
    PositionGrid grid;
    grid.m_bodySize = problem.actor().size - Vec2{2 * kHair, 2 * kHair};
    if (std::min(grid.m_bodySize.x, grid.m_bodySize.y) < 0.01)
        return std::nullopt;
    const bool hasOddShapes =
        map.hasCollisionShapes() || std::ranges::any_of(map.tiles(), [](const auto& entry) {
            return entry.second.hasShape(Shape::Type::Slope) || entry.second.hasShape(Shape::Type::Mask);
        });
    for (const Axis axis : kAxes) {
        const double body = grid.m_bodySize[axis];
        const double first = -body - 1;
        const double last = map.bounds().high(axis) + 1;
        std::vector<double> lines{first, last};
        const auto addEdge = [&](double line) { lines.push_back(std::clamp(line, first, last)); };
        for (int cell = 0; cell <= (axis == Axis::X ? map.cols() : map.rows()); ++cell) {
            addEdge(cell * map.tileSize()[axis]);
            addEdge(cell * map.tileSize()[axis] - body);
        }
        for (const EntityRanges::Range& range : entities.ranges) {
            if (!range.moves && problem.simulation.actors()[range.entity].solid) {
                addEdge(range.area.low(axis) - body);
                addEdge(range.area.high(axis));
            }
        }
        std::ranges::sort(lines);
        lines.erase(std::unique(lines.begin(), lines.end(), [](double a, double b) { return b - a < kHair / 10; }),
                    lines.end());
        grid.m_lines[static_cast<int>(axis)] = hasOddShapes ? withNarrowRegions(lines, body * 0.6) : lines;
    }
    constexpr std::int64_t kMostRegions = 1 << 24;
    grid.m_cols = static_cast<int>(grid.m_lines[0].size()) - 1;
    grid.m_rows = static_cast<int>(grid.m_lines[1].size()) - 1;
    return std::int64_t{grid.m_cols} * grid.m_rows <= kMostRegions ? std::optional(std::move(grid)) : std::nullopt;
}

Box PositionGrid::regionOf(int index) const
{
    const int col = index % m_cols;
    const int row = index / m_cols;
    return Box::between({m_lines[0][col], m_lines[1][row]}, {m_lines[0][col + 1], m_lines[1][row + 1]});
}

std::optional<int> PositionGrid::beside(int index, Side side) const
{
    if (axisOf(side) == Axis::X) {
        const int col = index % m_cols + signOf(side);
        return col >= 0 && col < m_cols ? std::optional(index + signOf(side)) : std::nullopt;
    }
    const int next = index + signOf(side) * m_cols;
    return next >= 0 && next < size() ? std::optional(next) : std::nullopt;
}

int PositionGrid::lineBefore(Axis axis, double coordinate) const
{
    const std::vector<double>& lines = m_lines[static_cast<int>(axis)];
    return static_cast<int>(std::ranges::upper_bound(lines, coordinate) - lines.begin()) - 1;
}

std::optional<int> PositionGrid::holding(Vec2 heroPosition) const
{
    const int col = lineBefore(Axis::X, heroPosition.x + kHair);
    const int row = lineBefore(Axis::Y, heroPosition.y + kHair);
    return col >= 0 && col < m_cols && row >= 0 && row < m_rows ? std::optional(row * m_cols + col) : std::nullopt;
}

std::vector<int> PositionGrid::around(const Box& area) const
{
    const CellRange near{{lineBefore(Axis::X, area.x - m_bodySize.x), lineBefore(Axis::Y, area.y - m_bodySize.y)},
                         {lineBefore(Axis::X, area.right()), lineBefore(Axis::Y, area.bottom())}};
    std::vector<int> regions;
    for (const Cell cell : near.grown(1).clippedTo({{0, 0}, {m_cols - 1, m_rows - 1}}))
        regions.push_back(cell.row * m_cols + cell.col);
    return regions;
}

} // namespace tilestep
