#pragma once

#include "map_folder.h"

#include <tilestep/sim/simulation.h>

namespace tilestep::test {

/// The height at which a small box that is dropped from a point comes to rest. Below the map, it fell out.
inline double godotGroundAt(Level level, double x, double y = 0)
{
    level.map.setPits({});
    level.entities = std::vector<Entity>{{.name = "probe", .box = {x - 0.5, y, 1, 1}, .controller = "platformer"}};
    const auto simulation = Simulation::create(level);
    State state = simulation->start();
    for (int frame = 0; frame < 60; ++frame)
        simulation->step(state, {});
    return state.entities[0].position.y + 1;
}

inline const Entity& godotEntityNamed(const Level& level, std::string_view name)
{
    static const Entity none;
    return level.findEntity(name) ? level.entities[*level.findEntity(name)] : none;
}

} // namespace tilestep::test
