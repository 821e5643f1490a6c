#include "controller.h"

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
    for (const Cell cell : map.cellsUnder(area).clippedTo(map.range())) {
        if (map.isSpecial(cell) && map.tileAt(cell)->shape.type == Shape::Type::Ladder)
            return true;
    }
    return false;
}

void Body::stopAt(Contacts contacts)
{
    for (const Axis axis : kAxes) {
        if (contacts.hasAlong(axis))
            state.velocity[axis] = 0;
    }
}

} // namespace tilestep
