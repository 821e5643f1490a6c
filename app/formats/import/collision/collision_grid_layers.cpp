// The part of CollisionGrid that lays whole layers.

#include "collision_grid.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace tilestep {

void CollisionGrid::putCells(const Grid& cells, const Footprints& footprints, Cell shift)
{
    // Most values are small, and most tiles keep to their own cell. Those go a row at a time, which is much faster.
    constexpr std::int32_t kTableSize = 1 << 16;
    std::vector<TileId> table;
    std::map<std::int32_t, TileId> turned;
    bool hasOthers = false;
    for (const auto& [value, footprint] : footprints) {
        const auto id = ownIdOf(footprint);
        hasOthers = hasOthers || !id;
        if (id && value > 0 && value < kTableSize) {
            table.resize(static_cast<std::size_t>(value) + 1);
            table.back() = *id;
        } else if (id) {
            turned[value] = *id;
        }
    }
    const auto idOfValue = [&](std::int32_t value) {
        if (value >= 0 && value < std::ssize(table))
            return table[value];
        const auto found = turned.find(value);
        return found == turned.end() ? 0 : found->second;
    };
    Grid grid;
    std::vector<std::int32_t> values;
    for (std::vector<TileId> ids; grid.rows() < m_grid.rows(); grid.appendRow(ids)) {
        m_grid.readRow(grid.rows(), ids);
        const int row = grid.rows() - shift.row;
        if (row < 0 || row >= cells.rows())
            continue;
        cells.readRow(row, values);
        const auto end = std::min(std::ssize(ids), std::ssize(values) + shift.col);
        for (int col = std::max(0, shift.col); col < end; ++col) {
            if (const TileId id = idOfValue(values[col - shift.col]); id != 0)
                ids[col] = ids[col] == 0 ? id : layered(ids[col], id);
        }
    }
    m_grid = std::move(grid);

    for (const Cell cell : hasOthers ? cells.range() : CellRange{}) {
        if (const auto found = footprints.find(cells.at(cell)); found != footprints.end() && !ownIdOf(found->second))
            put(found->second, cell + shift);
    }
}

void CollisionGrid::addShapesOfCells(Vec2 offset)
{
    // Runs of whole cells become rectangles, and a run that is the same as the one above it makes that taller.
    using Run = std::tuple<int, int, TileId>;
    std::map<Run, std::size_t> above;
    std::vector<TileId> ids;
    for (int row = 0; row < m_grid.rows(); ++row) {
        m_grid.readRow(row, ids);
        std::map<Run, std::size_t> here;
        for (int col = 0, end = 1; col < std::ssize(ids); col = end++) {
            const TileId id = ids[col];
            if (id == 0 || m_roles.at(id) == Role::None)
                continue;
            if (!fillsCell(id)) {
                for (const CollisionShape& part : partsOf(id))
                    addShape(part.moved(m_layout.boundsOf({col, row}).position() + offset));
                continue;
            }
            while (end < std::ssize(ids) && ids[end] == id)
                ++end;
            const Box box = hull(m_layout.boundsOf({col, row}), m_layout.boundsOf({end - 1, row})).moved(offset);
            const auto same = m_roles.at(id) == Role::OneWay ? above.end() : above.find({col, end, id});
            const std::size_t index = here[{col, end, id}] = same == above.end() ? m_shapes.size() : same->second;
            if (same == above.end())
                addShape(CollisionShape::rectangle(box, shapeRoleOf(m_roles.at(id))));
            else
                m_shapes[index].points[2].y = m_shapes[index].points[3].y = box.bottom();
        }
        above = std::move(here);
    }
}

void CollisionGrid::putLayer(const Grid& cells, const Footprints& footprints, Vec2 offset)
{
    if (isOnGrid(offset))
        return putCells(cells, footprints, m_layout.cellAt(offset));
    Grid kept = std::exchange(m_grid, Grid(cells.cols(), cells.rows()));
    putCells(cells, footprints, {});
    addShapesOfCells(offset);
    m_grid = std::move(kept);
}

} // namespace tilestep
