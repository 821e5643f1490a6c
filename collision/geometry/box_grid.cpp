#include "box_grid.h"

#include <numeric>

namespace tilestep {
namespace {

constexpr double kGridReach = 48; ///< enough for most heroes and their moves

} // namespace

template <typename Visit>
void BoxGrid::forEachSquareOf(const Corners& box, Visit visit) const
{
    const Vec2 first = placeOf(box.low - Vec2{kGridReach + 1, kGridReach + 1});
    const Vec2 last = placeOf(box.high);
    for (int row = floorToInt(first.y); row <= floorToInt(last.y); ++row) {
        for (int col = floorToInt(first.x); col <= floorToInt(last.x); ++col)
            visit(row * m_cols + col);
    }
}

BoxGrid::BoxGrid(std::span<const Box> boxes, std::span<const int> order)
{
    constexpr std::size_t kFewest = 8;
    if (boxes.size() < kFewest)
        return;
    Box all = boxes.front();
    for (const Box& box : boxes)
        all = hull(all, box);
    all = all.grown(kGridReach + 2);

    // The squares grow until the grid takes about as much memory as the tree.
    const auto squaresUnder = [](Vec2 size, double side) { return (size.x / side + 1) * (size.y / side + 1); };
    const auto numbersAt = [&](double side) {
        double total = squaresUnder(all.size(), side);
        for (const Box& box : boxes)
            total += squaresUnder(box.size() + Vec2{kGridReach, kGridReach}, side);
        return total;
    };
    constexpr double kNumbersForABox = 32;
    double side = 32;
    while (numbersAt(side) > kNumbersForABox * static_cast<double>(boxes.size()))
        side *= 2;
    if (numbersAt(side) > 1e8)
        return;

    m_reach = kGridReach;
    m_origin = all.position();
    m_squaresPerPixel = 1 / side;
    m_cols = floorToInt(all.w / side) + 1;
    m_rows = floorToInt(all.h / side) + 1;
    m_starts.resize(static_cast<std::size_t>(m_cols) * m_rows + 1);
    m_boxes.reserve(boxes.size());
    for (const Box& box : boxes) {
        m_boxes.push_back({box.position(), box.position() + box.size()});
        forEachSquareOf(m_boxes.back(), [&](int square) { ++m_starts[square]; });
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_lists.resize(m_starts.back());
    for (std::size_t place = order.size(); place-- > 0;)
        forEachSquareOf(m_boxes[order[place]], [&](int square) { m_lists[--m_starts[square]] = order[place]; });
}

} // namespace tilestep
