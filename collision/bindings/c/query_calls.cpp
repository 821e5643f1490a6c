#include "simulation_handle.h"

#include <tilestep/sim/queries.h>

namespace tilestep::c {
namespace {

/// What a query is asked of: a level's map, or a simulation's room with its entities.
class QueryScene {
public:
    QueryScene(const TilestepLevel* level, const TilestepFilter* filter)
        : m_map(&required(level, "level").shapedMap), m_filter(readFilter(filter))
    {
        if (filter && filter->asker)
            failCall(TILESTEP_BAD_ARGUMENT, "asker: a level's queries meet no entities, so ask a simulation");
    }

    QueryScene(const TilestepSimulation* simulation, const TilestepFilter* filter)
        : m_simulation(&usable(simulation)), m_map(&simulation->room.level().map), m_filter(readFilter(filter))
    {
        if (filter && filter->asker) {
            m_filter.asker = entityNamed(*simulation, filter->asker);
            m_map = &simulation->room.mapIn(simulation->now.state, m_filter.asker);
        }
    }

    [[nodiscard]] TilestepHit cast(const TilestepVec* from, const TilestepVec* to) const
    {
        const Vec2 start = checkedVec(required(from, "from"), "from");
        const Vec2 end = checkedVec(required(to, "to"), "to");
        return hitOf(ask([&](const auto&... scene) { return raycast(scene..., start, end, m_filter); }), end);
    }

    [[nodiscard]] TilestepHit sweep(const TilestepBox* box, const TilestepVec* delta) const
    {
        const Box start = checkedBox(required(box, "box"), "box");
        const Vec2 way = checkedVec(required(delta, "delta"), "delta");
        return hitOf(ask([&](const auto&... scene) { return sweepBox(scene..., start, way, m_filter); }),
                     start.position() + way);
    }

    void list(const TilestepBox* area, const TilestepTarget** targets, std::size_t* count) const
    {
        const Box box = checkedBox(required(area, "area"), "area");
        required(targets, "targets");
        required(count, "count");
        thread_local std::vector<TilestepTarget> kept;
        kept.clear();
        for (const QueryTarget& target : ask([&](const auto&... scene) { return findInArea(scene..., box, m_filter); }))
            kept.push_back(targetOf(target));
        *targets = kept.data();
        *count = kept.size();
    }

private:
    static QueryFilter readFilter(const TilestepFilter* filter)
    {
        if (!filter)
            return {};
        checkBits(filter->flags, 2 * TILESTEP_MASKS_AS_BOXES - 1, "flags");
        const auto has = [filter](std::uint32_t flag) { return (filter->flags & flag) != 0; };
        return {.map = !has(TILESTEP_SKIP_MAP),
                .entities = !has(TILESTEP_SKIP_ENTITIES),
                .solidOnly = has(TILESTEP_SOLID_ONLY),
                .dropThrough = has(TILESTEP_SKIP_ONE_WAY),
                .masksAsBoxes = has(TILESTEP_MASKS_AS_BOXES),
                .group = filter->group ? filter->group : ""};
    }

    template <typename Query>
    [[nodiscard]] std::invoke_result_t<Query, const TileMap&> ask(Query query) const
    {
        return m_simulation ? query(m_simulation->room, m_simulation->now.state) : query(*m_map);
    }

    [[nodiscard]] const char* nameOfTarget(const QueryTarget& target) const
    {
        if (target.kind == QueryTarget::Kind::Entity)
            return m_simulation->room.actors()[target.index].entity->name.c_str();
        if (target.kind == QueryTarget::Kind::Shape)
            return m_map->collisionShape({.index = target.index, .cell = target.cell})->name.c_str();
        const Tile* tile = target.cell ? m_map->tileAt(*target.cell) : nullptr;
        return tile ? tile->name.c_str() : "";
    }

    [[nodiscard]] TilestepTarget targetOf(const QueryTarget& target) const
    {
        static_assert(TILESTEP_TARGET_ENTITY == TILESTEP_TARGET_TILE + static_cast<int>(QueryTarget::Kind::Entity));
        const Cell cell = target.cell.value_or(Cell());
        return {.kind = TILESTEP_TARGET_TILE + static_cast<int>(target.kind),
                .has_cell = target.cell ? 1 : 0,
                .col = cell.col,
                .row = cell.row,
                .id = target.cell ? m_map->at(cell) : 0,
                .index = target.index,
                .side = target.kind == QueryTarget::Kind::Edge ? Contacts{target.side}.bits() : 0U,
                .name = nameOfTarget(target)};
    }

    [[nodiscard]] TilestepHit hitOf(const std::optional<QueryHit>& hit, Vec2 end) const
    {
        if (!hit)
            return {.time = 1, .at = {end.x, end.y}, .target = {.index = -1, .name = ""}};
        return {.time = hit->time,
                .at = {hit->at.x, hit->at.y},
                .normal = {hit->normal.x, hit->normal.y},
                .inside = hit->inside ? 1 : 0,
                .target = targetOf(hit->target)};
    }

    const TilestepSimulation* m_simulation = nullptr;
    const TileMap* m_map;
    QueryFilter m_filter;
};

} // namespace
} // namespace tilestep::c

TilestepStatus tilestep_level_raycast(const TilestepLevel* level, const TilestepVec* from, const TilestepVec* to,
                                      const TilestepFilter* filter, TilestepHit* hit)
{
    using namespace tilestep::c;
    return statusOf([&] { required(hit, "hit") = QueryScene(level, filter).cast(from, to); });
}

TilestepStatus tilestep_simulation_raycast(const TilestepSimulation* simulation, const TilestepVec* from,
                                           const TilestepVec* to, const TilestepFilter* filter, TilestepHit* hit)
{
    using namespace tilestep::c;
    return statusOf([&] { required(hit, "hit") = QueryScene(simulation, filter).cast(from, to); });
}

TilestepStatus tilestep_level_sweep(const TilestepLevel* level, const TilestepBox* box, const TilestepVec* delta,
                                    const TilestepFilter* filter, TilestepHit* hit)
{
    using namespace tilestep::c;
    return statusOf([&] { required(hit, "hit") = QueryScene(level, filter).sweep(box, delta); });
}

TilestepStatus tilestep_simulation_sweep(const TilestepSimulation* simulation, const TilestepBox* box,
                                         const TilestepVec* delta, const TilestepFilter* filter, TilestepHit* hit)
{
    using namespace tilestep::c;
    return statusOf([&] { required(hit, "hit") = QueryScene(simulation, filter).sweep(box, delta); });
}

TilestepStatus tilestep_level_area(const TilestepLevel* level, const TilestepBox* area, const TilestepFilter* filter,
                                   const TilestepTarget** targets, size_t* count)
{
    using namespace tilestep::c;
    return statusOf([&] { QueryScene(level, filter).list(area, targets, count); });
}

TilestepStatus tilestep_simulation_area(const TilestepSimulation* simulation, const TilestepBox* area,
                                        const TilestepFilter* filter, const TilestepTarget** targets, size_t* count)
{
    using namespace tilestep::c;
    return statusOf([&] { QueryScene(simulation, filter).list(area, targets, count); });
}
