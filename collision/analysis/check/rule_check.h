#pragma once

#include <tilestep/analysis/level_check.h>

namespace tilestep {

/// False for a project's player in all rooms but its own, and for what stands next door.
[[nodiscard]] inline bool isWrittenHere(const Simulation& simulation, int entity)
{
    return simulation.actors()[entity].id.room == simulation.room();
}

/// The reference fields of typed entities that name nothing.
[[nodiscard]] std::vector<Problem> checkReferences(const Simulation& simulation);

/// The places at which a `go_to` or a checkpoint puts the player into a wall.
[[nodiscard]] std::vector<Problem> checkArrivals(const Simulation& simulation);

/// Links to nothing, items that are needed but never given, and fields that no player has.
[[nodiscard]] std::vector<Problem> checkTouchRules(const Simulation& simulation);

} // namespace tilestep
