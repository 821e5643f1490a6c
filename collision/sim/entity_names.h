#pragma once

#include <tilestep/sim/simulation.h>
#include <tilestep/world/entity_index.h>

namespace tilestep {

/// Looks up the names in a replay's start or expectations. The simulation must outlive it.
class EntityNames {
public:
    explicit EntityNames(const Simulation& simulation) : m_simulation(simulation), m_index(simulation.level()) {}

    /// Among the simulation's own entities.
    [[nodiscard]] std::optional<int> here(std::string_view name) const
    {
        const auto id = m_index.find(name) ? std::nullopt : inProject(name);
        return id ? m_simulation.indexOf(*id) : m_index.find(name);
    }

    /// In any room. A bare name that this room lacks is the start room's.
    [[nodiscard]] std::optional<EntityId> inProject(std::string_view name) const
    {
        const Project* project = m_simulation.project();
        const auto id = project ? project->findEntity(name, m_simulation.room()) : std::nullopt;
        return id || !project ? id : project->findEntity(name, project->start);
    }

private:
    const Simulation& m_simulation;
    EntityIndex m_index;
};

} // namespace tilestep
