#pragma once

#include <tilestep/geometry/vec2.h>

#include <functional>
#include <vector>

namespace tilestep {

/// Positions at the crossings of some columns and rows, each in the order of travel.
struct Lattice {
    /// Which steps against that order are allowed.
    struct Turns {
        bool inX = false;
        bool inY = false;
    };

    std::vector<double> columns;
    std::vector<double> rows;

    /// Whether steps between neighbours lead from one position to another. `isOpen` judges each.
    [[nodiscard]] bool joins(Vec2 from, Vec2 to, Turns turns, const std::function<bool(Vec2, Vec2)>& isOpen) const;
};

} // namespace tilestep
