#include "hazards.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/resolve/expanded_collider.h>

namespace tilestep {
namespace {

/// Tries an entity at one place against what is deadly.
class HazardProbe {
public:
    HazardProbe(const TileMap& map, const Simulation::Actor& actor, const Mask* mask, const Box& box, Contacts contacts)
        : m_map(map), m_actor(actor), m_mask(mask), m_box(box), m_contacts(contacts)
    {
    }

    [[nodiscard]] std::optional<Hazard> deadlyTile() const
    {
        for (const Cell cell : m_map.cellsUnder(m_box.grown(1)).clippedTo(m_map.range())) {
            const Tile* tile = m_map.tileAt(cell);
            if (!tile || !tile->deadly || !tile->collisionShapes.empty())
                continue;
            const Collider collider =
                (m_actor.resolver->knowsShapes ? colliderAt(m_map, cell, m_actor.entity->group) : std::nullopt)
                    .value_or(Collider{cell, m_map.boundsOf(cell)});
            if (touches(collider, isVacant(m_map, cell) ? Contacts{} : m_contacts))
                return Hazard{cell};
        }
        return std::nullopt;
    }

    /// Every shape of a deadly tile kills.
    [[nodiscard]] std::optional<Hazard> deadlyShape() const
    {
        const Box body = byPixel() ? silhouetteAt(m_box).bounds() : m_box;
        std::optional<Hazard> found;
        ShapeLookup(m_map).forEachPart(body.grown(1), [&](const PlacedShape& placed, const Trapezoid& part) {
            if (found || (placed.shape->role != CollisionShape::Role::Deadly && !(placed.tile && placed.tile->deadly)))
                return;
            const Collider collider = colliderOf(placed, part);
            if (touches(collider, {}) || (touches(collider, m_contacts) && (placed.shape->isLine || coats(collider))))
                found =
                    placed.id.cell ? Hazard{*placed.id.cell} : Hazard{m_map.cellAt(m_box.centre()), placed.id.index};
        });
        return found;
    }

private:
    [[nodiscard]] bool byPixel() const { return m_actor.resolver->grain == Resolver::Grain::Pixel; }
    [[nodiscard]] Silhouette silhouetteAt(const Box& box) const { return {box, m_mask}; }

    [[nodiscard]] bool touches(const Collider& collider, Contacts contacts) const
    {
        if (!byPixel())
            return overlaps(withContactMargin(m_box, contacts), collider);
        const Silhouette here = silhouetteAt(m_box);
        return countOnCollider(here, collider) > 0 || std::ranges::any_of(kSides, [&](Side side) {
                   return contacts.has(side)
                          && countMeeting(here, silhouetteAt(m_box.moved(axisOf(side), signOf(side))), side, collider)
                                 > 0;
               });
    }

    /// Whether a shape that the box only touches lies on what stopped the box. A pool that is level with its bank does
    /// not, and spares someone who stands on the brink.
    [[nodiscard]] bool coats(const Collider& shape) const
    {
        const Box reach = byPixel() ? silhouetteAt(m_box).bounds().grown(1) : withContactMargin(m_box, m_contacts);
        const Box common = intersection(reach, shape.area);
        bool found = false;
        forEachCollider(m_map, {.group = m_actor.entity->group}, common, [&](const Collider& collider) {
            const Box shared = intersection(collider.area, common);
            found = found
                    || (collider.kind != Collider::Kind::OtherGroup && std::min(shared.w, shared.h) > slackFor(m_box));
        });
        return found;
    }

    const TileMap& m_map;
    const Simulation::Actor& m_actor;
    const Mask* m_mask;
    Box m_box;
    Contacts m_contacts;
};

} // namespace

Box withContactMargin(Box box, Contacts contacts)
{
    box = box.grown(-slackFor(box));
    for (const Side side : kSides) {
        if (contacts.has(side))
            box = box.swept(Vec2::along(axisOf(side), signOf(side) * kSkin));
    }
    return box;
}

std::optional<Hazard> hazardMet(const TileMap& map, const Simulation::Actor& actor, Vec2 from, const EntityState& now)
{
    // A fast entity is also tried at places along its way, `stride` apart, so that it cannot skip over a hazard.
    const Box end = actor.entity->box.at(now.position);
    const Vec2 back = from - now.position;
    const auto search = [&](Vec2 stride, std::optional<Hazard> (HazardProbe::*probe)() const) {
        const double strides = std::max(std::abs(back.x) / stride.x, std::abs(back.y) / stride.y);
        const int places = std::clamp(ceilToInt(strides), 1, limits::kCellsPerSide);
        std::optional<Hazard> found;
        for (int place = places - 1; place >= 0 && !found; --place)
            found = (HazardProbe(map, actor, actor.maskIn(now), end.moved(back * place / places),
                                 place == 0 ? now.contacts : Contacts{})
                     .*probe)();
        return found;
    };
    const auto tile = search(map.tileSize(), &HazardProbe::deadlyTile);
    // The places overlap for a shape, which may be as thin as a line.
    return tile || !map.hasCollisionShapes() ? tile : search(end.size() / 2, &HazardProbe::deadlyShape);
}

} // namespace tilestep
