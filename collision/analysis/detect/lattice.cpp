#include "lattice.h"

#include <tilestep/world/cell.h>

namespace tilestep {

bool Lattice::joins(Vec2 from, Vec2 to, Turns turns, const std::function<bool(Vec2, Vec2)>& isOpen) const
{
    const auto nodeAt = [this](Vec2 position) {
        return Cell{static_cast<int>(std::ranges::find(columns, position.x) - columns.begin()),
                    static_cast<int>(std::ranges::find(rows, position.y) - rows.begin())};
    };
    const auto positionOf = [this](Cell node) { return Vec2{columns[node.col], rows[node.row]}; };
    const CellRange nodes{{0, 0}, {static_cast<int>(columns.size()) - 1, static_cast<int>(rows.size()) - 1}};
    // The last of these is tried first.
    const std::array steps{Cell{turns.inX ? -1 : 0, 0}, Cell{0, turns.inY ? -1 : 0}, Cell{0, 1}, Cell{1, 0}};

    std::vector<std::vector<bool>> reached(columns.size(), std::vector<bool>(rows.size()));
    std::vector<Cell> pending{nodeAt(from)};
    reached[pending[0].col][pending[0].row] = true;
    for (const Cell goal = nodeAt(to); !reached[goal.col][goal.row];) {
        if (pending.empty())
            return false;
        const Cell node = pending.back();
        pending.pop_back();
        for (const Cell step : steps) {
            const Cell next = node + step;
            if (nodes.contains(next) && !reached[next.col][next.row] && isOpen(positionOf(node), positionOf(next))) {
                reached[next.col][next.row] = true;
                pending.push_back(next);
            }
        }
    }
    return true;
}

} // namespace tilestep
