#include "box_cast.h"
#include "ray_cast.h"
#include "tile_ray.h"

#include <tilestep/geometry/sorting.h>

#include <tuple>

namespace tilestep {
namespace {

class OverlapLister final : public PartVisitor {
public:
    OverlapLister(const Box& area, bool solidOnly) : m_area(area), m_solidOnly(solidOnly) {}

    void visit(const ConvexPart& part) override
    {
        const bool isListed = !m_found.empty() && m_found.back() == part.target;
        if (!isListed && (!m_solidOnly || part.kind == ConvexPart::Kind::Solid) && overlaps(m_area, part))
            m_found.push_back(part.target);
    }

    [[nodiscard]] std::vector<QueryTarget> list() &&
    {
        sortBy(m_found, [](const QueryTarget& target) {
            const Cell cell = target.cell.value_or(Cell{});
            return std::tuple(target.kind, !target.cell, cell.row, cell.col, target.index, target.side);
        });
        m_found.erase(std::unique(m_found.begin(), m_found.end()), m_found.end());
        return std::move(m_found);
    }

private:
    Box m_area;
    bool m_solidOnly;
    std::vector<QueryTarget> m_found;
};

std::vector<QueryTarget> listOverlaps(const QueryScene& scene, const Box& area)
{
    OverlapLister lister(area, scene.filter().solidOnly);
    scene.visitMapIn(area, lister);
    scene.visitEntities({area}, lister);
    return std::move(lister).list();
}

} // namespace

std::optional<QueryHit> raycast(const TileMap& map, Vec2 from, Vec2 to, const QueryFilter& filter)
{
    std::optional<QueryHit> hit;
    if (!filter.map || !castRayAmongWalls(map, from, to, hit)) [[unlikely]]
        hit = castRay({map, filter}, from, to);
    return hit;
}

std::optional<QueryHit> sweepBox(const TileMap& map, const Box& box, Vec2 delta, const QueryFilter& filter)
{
    return castBox({map, filter}, {box, delta});
}

std::vector<QueryTarget> findInArea(const TileMap& map, const Box& area, const QueryFilter& filter)
{
    return listOverlaps({map, filter}, area);
}

std::optional<QueryHit> raycast(const Simulation& simulation, const State& state, Vec2 from, Vec2 to,
                                const QueryFilter& filter)
{
    if (simulation.project() && simulation.room() != state.world.level)
        return raycast(simulation.in(state), state, from, to, filter);
    const QueryScene scene(simulation, state, filter);
    if (std::optional<QueryHit> onMap; filter.map && castRayAmongWalls(scene.map(), from, to, onMap))
        return castRayAtEntities(scene, from, to, onMap);
    return castRay(scene, from, to);
}

std::optional<QueryHit> sweepBox(const Simulation& simulation, const State& state, const Box& box, Vec2 delta,
                                 const QueryFilter& filter)
{
    if (simulation.project() && simulation.room() != state.world.level)
        return sweepBox(simulation.in(state), state, box, delta, filter);
    return castBox({simulation, state, filter}, {box, delta});
}

std::vector<QueryTarget> findInArea(const Simulation& simulation, const State& state, const Box& area,
                                    const QueryFilter& filter)
{
    if (simulation.project() && simulation.room() != state.world.level)
        return findInArea(simulation.in(state), state, area, filter);
    return listOverlaps({simulation, state, filter}, area);
}

} // namespace tilestep
