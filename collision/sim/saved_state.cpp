#include "saved_state.h"

#include "roster.h"

namespace tilestep {
namespace {

void copyAllButEntities(const State& from, State& to)
{
    to.frame = from.frame;
    to.frameWasRead = from.frameWasRead;
    to.world = from.world;
    to.outside = from.outside;
}

} // namespace

void SavedState::save(const Simulation& simulation, const State& state)
{
    if (simulation.room() != state.world.level && simulation.project())
        return save(simulation.in(state), state);
    copyAllButEntities(state, m_part);
    if (simulation.isSteppedOutside()) {
        m_part.entities = state.entities;
        return;
    }
    const std::vector<int>& changing = simulation.roster().changing;
    m_part.entities.resize(changing.size());
    std::ranges::transform(changing, m_part.entities.begin(), [&](int entity) { return state.entities[entity]; });
}

void SavedState::restore(const Simulation& simulation, State& state) const
{
    if (simulation.room() != m_part.world.level && simulation.project())
        return restore(simulation.in(m_part), state);
    if (simulation.isSteppedOutside() || m_part.entities.size() == simulation.actors().size()) {
        state = m_part;
        return;
    }
    if (state.world.level != m_part.world.level || state.entities.size() != simulation.actors().size())
        state = simulation.start();
    copyAllButEntities(m_part, state);
    for (std::size_t place = 0; const int entity : simulation.roster().changing)
        state.entities[entity] = m_part.entities[place++];
}

} // namespace tilestep
