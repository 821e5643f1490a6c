#include "start_trial.h"

#include <tilestep/resolve/expanded_collider.h>
#include <tilestep/resolve/smooth.h>

namespace tilestep {
namespace {

Box heldInMap(const TileMap& map, const Box& box)
{
    const Vec2 room = map.bounds().size() - box.size();
    return box.at({std::max(0.0, std::min(box.x, room.x)), std::max(0.0, std::min(box.y, room.y))});
}

bool fallsOutOfMap(TileMap map, const Box& box)
{
    Contacts open;
    open.set(Side::Down);
    map.setPits(open);
    const double bottom = map.bounds().bottom();
    return resolveSmooth(map, {.box = box, .delta = {0, bottom - box.y + map.tileSize().y}}).box.y > bottom;
}

} // namespace

bool isClearOfWalls(const TileMap& map, const Box& box)
{
    bool isClear = true;
    forEachCollider(map, {.box = box}, box, [&](const Collider& collider) {
        isClear = isClear && (collider.kind != Collider::Kind::Solid || !overlaps(box, collider));
    });
    return isClear;
}

std::optional<Box> nudgedClear(const TileMap& map, const Box& box, Vec2 most)
{
    const Box freed = isClearOfWalls(map, box) ? box : resolveSmooth(map, {.box = box}).box;
    const bool isNear = std::abs(freed.x - box.x) <= most.x && std::abs(freed.y - box.y) <= most.y;
    return isNear && isClearOfWalls(map, freed) ? std::optional(freed) : std::nullopt;
}

std::optional<ImportDoubt> tryStart(const TileMap& map, const Box& body, bool falls)
{
    if (map.range().empty())
        return std::nullopt;
    // What marks a start is often a whole sprite, which is larger than the body in it, so only its core is tried.
    const Vec2 cell = map.tileSize();
    const Vec2 size{std::min(body.w, cell.x / 2), std::min(body.h, cell.y / 2)};
    const Box core = heldInMap(map, Box::between({}, size).at(body.centre() - size / 2));
    const auto freed = nudgedClear(map, core, {std::max(body.w, cell.x) * 0.6, std::max(body.h, cell.y) * 0.6});
    if (!freed)
        return ImportDoubt{"starts_in_wall", "The hero starts inside a wall.", body};

    // Some games stand on the edge of the map, and a player can steer a little on the way down.
    if (!falls || body.bottom() > map.bounds().bottom() - cell.y / 2)
        return std::nullopt;
    const double reach = body.w / 2 + cell.x;
    for (const double aside : {0.0, -reach / 2, reach / 2, -reach, reach}) {
        const Box box = heldInMap(map, freed->moved(Axis::X, aside));
        if (!isClearOfWalls(map, box) || !fallsOutOfMap(map, box))
            return std::nullopt;
    }
    return ImportDoubt{"falls_out", "Nothing is under the hero, who falls to the bottom edge of the map.", body};
}

} // namespace tilestep
