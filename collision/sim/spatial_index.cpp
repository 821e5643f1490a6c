#include "spatial_index.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/sorting.h>

#include <utility>

namespace tilestep {

SpatialIndex::SpatialIndex(const Simulation& simulation, const State& state, std::span<const int> entities)
    : m_simulation(simulation), m_state(state)
{
    if (entities.size() > kFewMembers) {
        sort(entities);
        return;
    }
    for (const int entity : entities) {
        const Box box = simulation.boxOf(state, entity);
        if (state.entities[entity].isInPlay())
            m_few[m_fewCount++] = {&state.entities[entity].position, box.w, box.h, entity};
    }
}

[[gnu::noinline]] void SpatialIndex::sort(std::span<const int> entities)
{
    const double leeway = std::max(m_simulation.level().map.tileWidth(), m_simulation.level().map.tileHeight()) / 2.0;
    m_sorted = std::make_unique<Sorted>();
    m_sorted->members.reserve(entities.size());
    m_sorted->expected.reserve(entities.size());
    for (const int entity : entities) {
        if (!m_state.entities[entity].isInPlay())
            continue;
        const Vec2 travel = limits::clamped(m_state.entities[entity].velocity / m_simulation.fps());
        m_sorted->members.push_back(entity);
        m_sorted->expected.push_back(m_simulation.boxOf(m_state, entity).swept(travel).grown(leeway));
    }
    m_sorted->index.update(m_sorted->expected);
}

void SpatialIndex::follow(int entity)
{
    const std::vector<int>& members = m_sorted->members;
    const auto member = std::ranges::lower_bound(members, entity);
    if (member == members.end() || *member != entity)
        return;
    const Box& expected = m_sorted->expected[member - members.begin()];
    const Box box = m_simulation.boxOf(m_state, entity);
    if (!expected.contains(box.position()) || !expected.contains(box.position() + box.size()))
        m_sorted->strays.push_back(entity);
    if (m_sorted->strays.size() > 4 * kFewMembers)
        sortStrays();
}

void SpatialIndex::sortStrays()
{
    std::vector<Batch>& batches = m_sorted->batches;
    std::vector<int> entities = std::exchange(m_sorted->strays, {});
    for (; !batches.empty() && batches.back().entities.size() <= entities.size(); batches.pop_back())
        entities.insert(entities.end(), batches.back().entities.begin(), batches.back().entities.end());
    std::vector<Box> boxes(entities.size());
    std::ranges::transform(entities, boxes.begin(), [&](int entity) { return m_simulation.boxOf(m_state, entity); });
    batches.push_back({std::move(entities), BroadPhase(boxes)});
}

void SpatialIndex::findAmongSorted(const Box& area, std::vector<int>& found) const
{
    const auto isNear = [&](int entity) { return overlaps(m_simulation.boxOf(m_state, entity), area); };
    const auto collect = [&](const BroadPhase& index, const std::vector<int>& entities) {
        const std::size_t first = found.size();
        index.collect(area, found);
        for (int& member : std::span(found).subspan(first))
            member = entities[member];
    };
    collect(m_sorted->index, m_sorted->members);
    for (const Batch& batch : m_sorted->batches)
        collect(batch.index, batch.entities);
    found.insert(found.end(), m_sorted->strays.begin(), m_sorted->strays.end());
    std::erase_if(found, std::not_fn(isNear));
    sortBy(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
}

} // namespace tilestep
