#include "spawn_check.h"

#include "true_geometry.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/spatial_index.h>

namespace tilestep {

std::vector<Finding> findSpawnsInSolid(const Simulation& simulation, const State& state, int first, int end,
                                       std::size_t most)
{
    const SpatialIndex solids(simulation, state, [](const Simulation::Actor& actor) {
        return actor.solid && !actor.is(ControllerType::Role::Player);
    });
    std::vector<Finding> findings;
    std::vector<int> near;
    for (int index = first; index < end && findings.size() < most; ++index) {
        const Simulation::Actor& actor = simulation.actors()[index];
        if (!actor.usesResolver() || !state.entities[index].alive)
            continue;
        const Box box = simulation.boxOf(state, index);
        solids.findNear(box.grown(1), near);
        std::erase(near, index);
        std::vector<Box> obstacles(near.size());
        std::ranges::transform(near, obstacles.begin(), [&](int other) { return simulation.boxOf(state, other); });
        Move standing = standingMove(actor, box);
        standing.obstacles = obstacles;
        if (!TrueGeometry(simulation.level().map, *actor.resolver, standing).isFree(box))
            findings.push_back({Finding::Kind::SpawnInSolid, index, state.frame, box.position(),
                                concat(actor.entity->name, " starts overlapping solid area.")});
    }
    return findings;
}

} // namespace tilestep
