#pragma once

#include "entity_ranges.h"

namespace tilestep {

/// The positions of the hero's top-left corner, cut into regions at each line where its box meets a cell or a solid
/// entity. All over one region, the box overlaps the same cells.
///
/// The box is taken to be a hair smaller than it is, so that a gap which it just fits is a region too.
class PositionGrid {
public:
    static constexpr double kHair = 5e-7;

    /// Absent if there would be too many regions.
    [[nodiscard]] static std::optional<PositionGrid> of(const ReachProblem& problem, const EntityRanges& entities);

    [[nodiscard]] Vec2 bodySize() const { return m_bodySize; }
    [[nodiscard]] int size() const { return m_cols * m_rows; }
    [[nodiscard]] Box regionOf(int index) const;

    /// All that the box covers from any position in `region`.
    [[nodiscard]] Box coveredFrom(const Box& region) const
    {
        return {region.x, region.y, region.w + m_bodySize.x, region.h + m_bodySize.y};
    }

    /// Each is absent off the grid, where the hero is lost.
    [[nodiscard]] std::optional<int> beside(int index, Side side) const;
    [[nodiscard]] std::optional<int> holding(Vec2 heroPosition) const;

    /// The regions from which the box can overlap `area`, and those beside them.
    [[nodiscard]] std::vector<int> around(const Box& area) const;

private:
    [[nodiscard]] int lineBefore(Axis axis, double coordinate) const;

    Vec2 m_bodySize;
    std::array<std::vector<double>, 2> m_lines; ///< by axis, ascending
    int m_cols = 0;
    int m_rows = 0;
};

} // namespace tilestep
