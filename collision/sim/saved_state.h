#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// A State without the entities that cannot change: those that never move, and that no rule removes or toggles.
/// Saving over one that is as large, and restoring into a state of the same room, allocate nothing.
class SavedState {
public:
    SavedState() = default;
    SavedState(const Simulation& simulation, const State& state) { save(simulation, state); }

    void save(const Simulation& simulation, const State& state);

    /// Leaves nothing out, for a run whose start has put such entities elsewhere than the level has them.
    void saveWhole(const State& state) { m_part = state; }

    /// `state` is one of the same run, which has the entities that were left out. If it is in another room, or is
    /// empty, they are as the level has them.
    void restore(const Simulation& simulation, State& state) const;

    [[nodiscard]] int frame() const { return m_part.frame; }
    [[nodiscard]] int room() const { return m_part.world.level; }

private:
    State m_part;
};

} // namespace tilestep
