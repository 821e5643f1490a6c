#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// One jump, as the entity's own controller and resolver make it.
struct JumpArc {
    enum class Kind : std::uint8_t {
        Standing, ///< from rest, with jump and the direction held
        Running,  ///< at full speed, with both held
        Shortest, ///< at full speed, with jump held for one frame
    };
    enum class End : std::uint8_t { Lands, Dies, StillFlying };

    Kind kind = Kind::Standing;
    Side toward = Side::Right;
    End end = End::StillFlying;
    std::vector<Vec2> path; ///< the box's position in each frame, from take-off
};

/// The jumps, to the left and right, of an entity whose box takes off from `position`. The box is first dropped onto
/// ground within two tiles below. Solid entities stand still, and the rest are left out. Empty unless the controller
/// has a Handling::runUpSpeed.
[[nodiscard]] std::vector<JumpArc> jumpArcs(const Simulation& simulation, int entity, Vec2 position);

} // namespace tilestep
