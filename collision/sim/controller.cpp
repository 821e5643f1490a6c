#include "controller.h"

#include <tilestep/sim/controllers/footing.h>
#include <tilestep/world/shape_lookup.h>

namespace tilestep {

void Controller::launch(EntityState& state, const Launch& velocity) const
{
    state.velocity = {velocity.x.value_or(state.velocity.x), velocity.y.value_or(state.velocity.y)};
}

const Tile& Body::tileUnderfoot() const
{
    return tileUnder(map, box());
}

const Tile& Body::tileAtCentre() const
{
    return tileAtCentreOf(map, box());
}

bool Body::ladderIn(const Box& area) const
{
    const ShapeLookup shapes(map);
    bool found = shapes.ladderIn(area);
    if (found || !map.hasCollisionShapes(CollisionShape::Role::Ladder))
        return found;
    // A ladder that is only a line, such as a rope, can be held across the whole width of the body.
    const double width = std::max(area.w, entity.box.w - 2e-3);
    shapes.forEachPart(
        {area.centre().x - width / 2, area.y, width, area.h}, [&](const PlacedShape& placed, const Trapezoid&) {
            found = found || (placed.shape->isLine && placed.shape->role == CollisionShape::Role::Ladder);
        });
    return found;
}

void Body::stopAt(Contacts contacts)
{
    for (const Axis axis : kAxes) {
        if (contacts.hasAlong(axis))
            state.velocity[axis] = state.boost[axis] = 0;
    }
}

} // namespace tilestep
