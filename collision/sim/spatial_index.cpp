#include "spatial_index.h"

#include <tilestep/geometry/limits.h>

#include <utility>

namespace tilestep {

SpatialIndex::SpatialIndex(const Simulation& simulation, const State& state, bool (*isMember)(const Simulation::Actor&))
    : m_simulation(simulation), m_state(state)
{
    m_members.reserve(kFewMembers);
    for (int entity = 0; entity < std::ssize(state.entities); ++entity) {
        if (isMember(simulation.actors()[entity]) && state.entities[entity].isInPlay())
            m_members.push_back(entity);
    }
    if (m_members.size() <= kFewMembers)
        return;

    const double leeway = std::max(simulation.level().map.tileWidth(), simulation.level().map.tileHeight()) / 2.0;
    m_expected.reserve(m_members.size());
    for (const int entity : m_members) {
        const Vec2 travel = limits::clamped(state.entities[entity].velocity / simulation.fps());
        m_expected.push_back(simulation.boxOf(state, entity).swept(travel).grown(leeway));
    }
    m_index.update(m_expected);
}

void SpatialIndex::moved(int entity)
{
    if (m_expected.empty())
        return;
    const auto member = std::ranges::lower_bound(m_members, entity);
    if (member == m_members.end() || *member != entity)
        return;
    const Box& expected = m_expected[member - m_members.begin()];
    const Box box = m_simulation.boxOf(m_state, entity);
    if (!expected.contains(box.position()) || !expected.contains(box.position() + box.size()))
        m_strays.push_back(entity);
    if (m_strays.size() > 4 * kFewMembers)
        sortStrays();
}

void SpatialIndex::sortStrays()
{
    std::vector<int> entities = std::exchange(m_strays, {});
    for (; !m_batches.empty() && m_batches.back().entities.size() <= entities.size(); m_batches.pop_back())
        entities.insert(entities.end(), m_batches.back().entities.begin(), m_batches.back().entities.end());
    std::vector<Box> boxes(entities.size());
    std::ranges::transform(entities, boxes.begin(), [&](int entity) { return m_simulation.boxOf(m_state, entity); });
    m_batches.push_back({std::move(entities), BroadPhase(boxes)});
}

void SpatialIndex::findNear(const Box& area, std::vector<int>& found) const
{
    const auto isNear = [&](int entity) { return overlaps(m_simulation.boxOf(m_state, entity), area); };
    found.clear();
    if (m_expected.empty()) {
        std::ranges::copy_if(m_members, std::back_inserter(found), isNear);
        return;
    }

    const auto collect = [&](const BroadPhase& index, const std::vector<int>& entities) {
        const std::size_t first = found.size();
        index.collect(area, found);
        for (int& member : std::span(found).subspan(first))
            member = entities[member];
    };
    collect(m_index, m_members);
    for (const Batch& batch : m_batches)
        collect(batch.index, batch.entities);
    found.insert(found.end(), m_strays.begin(), m_strays.end());
    std::erase_if(found, std::not_fn(isNear));
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
}

} // namespace tilestep
