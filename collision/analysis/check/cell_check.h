#pragma once

#include <tilestep/analysis/level_check.h>

namespace tilestep {

inline constexpr std::size_t kMostProblemsOfAKind = 100;

/// The cells of a range at which there are problems: the first kMostProblemsOfAKind of each kind, row by row.
struct FaultyCells {
    std::vector<Cell> undefinedIds; ///< the first of each id
    std::vector<Cell> slopes;
    std::vector<Cell> narrowGaps;
    std::vector<Cell> lowGaps;
};

/// Finds the problems that lie in a map's cells. What it says of a cell depends only on those within reach().
class CellCheck {
public:
    explicit CellCheck(const Simulation& simulation) : CellCheck(simulation, simulation.level().map) {}

    /// `map` is the simulation's own, with or without the rooms around it.
    CellCheck(const Simulation& simulation, TileMap map);

    [[nodiscard]] const TileMap& map() const { return m_map; }
    [[nodiscard]] int reach() const { return std::max({m_cellsNeeded.col, m_cellsNeeded.row, 1}); }

    /// Whether the two would find the same faulty cells, were their grids the same.
    [[nodiscard]] bool judgesAlike(const CellCheck& other) const;

    [[nodiscard]] FaultyCells findIn(const CellRange& range) const;

    /// Each describes a cell that findIn() has found.
    [[nodiscard]] Problem undefinedId(Cell cell) const;
    [[nodiscard]] Problem gap(Cell cell, Axis axis) const;

    /// Absent unless the cell is an incline, with a step at its left or right `end`.
    [[nodiscard]] std::optional<Problem> slopeMismatch(Cell cell, Side end) const;

private:
    [[nodiscard]] const Shape* shapeAt(Cell cell) const;
    [[nodiscard]] std::optional<double> surfaceAt(Cell cell, Side edge, bool ceiling) const;
    [[nodiscard]] double mismatchAt(Cell cell, Side edge) const;
    [[nodiscard]] bool isWall(Cell cell) const;
    [[nodiscard]] int gapFrom(Cell cell, Axis axis) const;
    [[nodiscard]] bool startsGap(Cell cell, Axis axis) const;

    TileMap m_map;

    // The hero, for whom gaps are measured.
    std::string m_heroName;
    std::string m_group;
    bool m_knowsShapes = false;
    Vec2 m_bodySize;
    Cell m_cellsNeeded;
};

} // namespace tilestep
