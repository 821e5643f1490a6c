#include "controller.h"

#include <tilestep/world/shape_lookup.h>

namespace tilestep {
namespace {

const Tile& plainTile()
{
    static const Tile plain;
    return plain;
}

} // namespace

const Tile& Body::tileUnderfoot() const
{
    constexpr double kReach = 0.01;
    const Box bounds = box();
    for (const double x : {bounds.centre().x, bounds.x + kReach, bounds.right() - kReach}) {
        const Cell cell = map.cellAt({x, bounds.bottom() + kReach});
        if (map.isSolid(cell) || map.isSpecial(cell)) {
            const Tile* tile = map.tileAt(cell);
            return tile ? *tile : plainTile();
        }
    }
    return plainTile();
}

const Tile& Body::tileAtCentre() const
{
    const Tile* tile = map.tileAt(map.cellAt(box().centre()));
    return tile ? *tile : plainTile();
}

bool Body::ladderIn(const Box& area) const
{
    const ShapeLookup shapes(map);
    bool found = shapes.ladderIn(area);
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
            state.velocity[axis] = 0;
    }
}

} // namespace tilestep
