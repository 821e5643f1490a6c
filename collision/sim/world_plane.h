#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// A room's corner on one plane that holds all rooms, so that a path can be drawn and compared across them. Other
/// layers, and rooms that have no place, lie far off. It is (0, 0) for a level alone.
[[nodiscard]] inline Vec2 originOf(const Simulation& simulation, int room)
{
    constexpr double kFarOff = 1 << 22;
    const Project* project = simulation.project();
    if (!project)
        return {};
    return (*project)[room].at.value_or(Vec2{0, -kFarOff * (room + 1)}) + Vec2{kFarOff * (*project)[room].layer, 0};
}

/// The index that one of a simulation's entities has in a state, unless that is of a room which lacks it.
[[nodiscard]] inline std::optional<int> indexIn(const Simulation& simulation, int entity, const State& state)
{
    if (state.world.level == simulation.room() || (entity == 0 && simulation.spansRooms()))
        return entity;
    return simulation.in(state).indexOf(simulation.actors()[entity].id);
}

} // namespace tilestep
