#pragma once

#include <tilestep/geometry/box.h>

#include <bit>
#include <span>
#include <vector>

namespace tilestep {

/// A short cut to what a BoxTree finds in a small area. Each square of a grid lists the boxes that such an area could
/// touch with its top-left corner there, so a search reads one list.
class BoxGrid {
public:
    BoxGrid() = default;

    /// `order` has each box's index once. There is no grid for boxes that are very few, or very many.
    BoxGrid(std::span<const Box> boxes, std::span<const int> order);

    /// Calls `visit(index)` for each box that overlaps or touches `area`, in that order. Returns false, having visited
    /// none, if it has no short list for that area.
    template <typename Visit>
    [[nodiscard]] bool forEachTouching(const Box& area, Visit visit) const
    {
        if (!(std::max(area.w, area.h) < m_reach))
            return false;
        const Vec2 place = placeOf(area.position());
        if (place.x < 0 || place.y < 0 || place.x >= m_cols || place.y >= m_rows)
            return true;
        const int square = static_cast<int>(place.y) * m_cols + static_cast<int>(place.x);
        const std::span list(m_lists.data() + m_starts[square], m_lists.data() + m_starts[square + 1]);
        if (list.size() > kLongestList)
            return false;

        // Which of them touch cannot be predicted, so that is found with no branch.
        const Vec2 high = area.position() + area.size();
        std::uint32_t touching = 0;
        for (std::size_t entry = 0; entry < list.size(); ++entry) {
            const Corners& box = m_boxes[list[entry]];
            const auto bit = [](bool set) { return static_cast<std::uint32_t>(set); };
            touching |= (bit(box.low.x <= high.x) & bit(area.x <= box.high.x) & bit(box.low.y <= high.y)
                         & bit(area.y <= box.high.y))
                        << entry;
        }
        for (; touching != 0; touching &= touching - 1)
            visit(list[std::countr_zero(touching)]);
        return true;
    }

private:
    static constexpr std::size_t kLongestList = 32;

    struct Corners {
        Vec2 low;
        Vec2 high;
    };

    /// In squares.
    [[nodiscard]] Vec2 placeOf(Vec2 point) const { return (point - m_origin) * m_squaresPerPixel; }

    template <typename Visit>
    void forEachSquareOf(const Corners& box, Visit visit) const;

    double m_reach = -HUGE_VAL; ///< an area must be smaller than this
    Vec2 m_origin;
    double m_squaresPerPixel = 0;
    int m_cols = 0;
    int m_rows = 0;
    std::vector<Corners> m_boxes;
    std::vector<int> m_starts; ///< of each square's list, and then the end of the last
    std::vector<int> m_lists;
};

} // namespace tilestep
