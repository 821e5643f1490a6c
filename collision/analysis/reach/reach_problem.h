#pragma once

#include <tilestep/analysis/reach.h>

namespace tilestep {

/// A hero who is to get to a target alive.
struct ReachProblem {
    const Simulation& simulation;
    int hero = 0;
    Target target;

    [[nodiscard]] const TileMap& map() const { return simulation.level().map; }
    [[nodiscard]] const Simulation::Actor& actor() const { return simulation.actors()[hero]; }
    [[nodiscard]] Handling handling() const { return actor().controller->handling(map()); }
    [[nodiscard]] Box boxIn(const State& state) const { return simulation.boxOf(state, hero); }

    /// Whether the hero is on the ground, or needs none.
    [[nodiscard]] bool stands(const State& state) const
    {
        return state.entities[hero].contacts.has(Side::Down) || !actor().type->rides;
    }

    /// Such as "exit" or "column 3, row 4".
    [[nodiscard]] std::string targetName() const;

    [[nodiscard]] bool isMetIn(const State& state) const;

    /// Steps the simulation, and returns whether the hero lives.
    [[nodiscard]] bool survives(State& state, const Input& input, FrameReport& report) const;

    /// The frame in which `inputs`, played on from `state`, meet the target. Absent if they do not, or the hero dies.
    [[nodiscard]] std::optional<int> arrival(State state, const InputTrack& inputs) const;
};

} // namespace tilestep
