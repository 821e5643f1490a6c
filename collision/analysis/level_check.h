#pragma once

#include "keep_going.h"

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// Something about a level that will go wrong in play, found without running it.
struct Problem {
    /// spawn_in_solid, short_row, undefined_id, slope_mismatch, narrow_gap, tunnelling_speed, degenerate_shape,
    /// shape_seam, shapes_ignored, broken_link, item_never_given, idle_set or arrival_in_solid; for a room also
    /// blocked_opening, rooms_overlap, room_off_grid or crosses_seam
    std::string kind;
    std::string message;
    Box area; ///< where to look

    std::string fixName; ///< empty where there is no obvious fix
    std::function<void(Level&)> fix;
};

/// At most 100 problems of each kind, in a stable order. Of a project, they are those of the simulation's room.
[[nodiscard]] std::vector<Problem> checkLevel(const Simulation& simulation);

/// Checks one version of a level after another, looking again only at the cells near those that were edited.
/// A copy is cheap, and may be used on another thread.
class LevelCheck {
public:
    /// As checkLevel(). Absent if it was stopped, which leaves this object as it was.
    [[nodiscard]] std::optional<std::vector<Problem>> run(const Simulation& simulation,
                                                          const KeepGoing& keepGoing = {});

private:
    struct Memory;

    std::shared_ptr<const Memory> m_memory;
};

} // namespace tilestep
