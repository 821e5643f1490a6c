#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// Something about a level that will go wrong in play, found without running it.
struct Problem {
    /// spawn_in_solid, short_row, undefined_id, slope_mismatch, narrow_gap or tunnelling_speed
    std::string kind;
    std::string message;
    Box area; ///< where to look

    std::string fixName; ///< empty where there is no obvious fix
    std::function<void(Level&)> fix;
};

/// At most 100 problems of each kind, in a stable order.
[[nodiscard]] std::vector<Problem> checkLevel(const Simulation& simulation);

} // namespace tilestep
