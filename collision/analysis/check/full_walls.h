#pragma once

#include <tilestep/resolve/colliders.h>
#include <tilestep/sim/simulation.h>

namespace tilestep {

/// Whether a point is inside what an entity meets as a full cell or a solid polygon. Slopes and masks do not count.
[[nodiscard]] inline bool isInFullWall(const TileMap& map, Vec2 point, const Simulation::Actor& actor)
{
    if (!actor.resolver->knowsShapes)
        return map.isSolidFor(map.cellAt(point), actor.entity->group);
    const Box dot = Box{}.at(point).grown(0.01);
    bool found = false;
    forEachCollider(map, {.group = actor.entity->group}, dot, [&](const Collider& collider) {
        found = found
                || (collider.kind == Collider::Kind::Solid && !collider.shape
                    && (!collider.part || collider.placedPart().overlaps(dot)));
    });
    return found;
}

} // namespace tilestep
