#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// Some of an entity's state, by name: what a replay sets at its start, or expects at its end.
struct PartialState {
    std::optional<double> x;
    std::optional<double> y;
    std::optional<double> vx;
    std::optional<double> vy;
    std::optional<Contacts> contacts;
    std::optional<bool> alive;
    std::optional<bool> facesLeft;
    std::optional<Vec2> drawOffset;
    std::map<std::string, double> memory;

    /// Every field, so that a run can go on from it exactly.
    [[nodiscard]] static PartialState whole(const EntityState& state, const ControllerType& type);

    /// The position and contacts, which is what a test usually pins.
    [[nodiscard]] static PartialState outcome(const EntityState& state);

    friend bool operator==(const PartialState&, const PartialState&) = default;
};

/// States by entity name.
using PartialStates = std::map<std::string, PartialState>;

/// The inputs of a run. With a level it gives the whole run, and with `expect` it is a test.
struct Replay {
    double fps = 60;
    InputTrack inputs;
    PartialStates start;
    PartialStates expect; ///< of the last frame
    std::set<int> bookmarks;
    Object unknown;

    friend bool operator==(const Replay&, const Replay&) = default;
};

/// Frame 0 with `start` applied. Fails on an entity or a memory slot that the level does not have.
[[nodiscard]] Result<State> startState(const Simulation& simulation, const PartialStates& start);

/// One sentence for each expectation that `state` misses by more than 1e-6. Empty if all hold.
[[nodiscard]] std::vector<std::string> unmetExpectations(const Simulation& simulation, const State& state,
                                                         const PartialStates& expect);

} // namespace tilestep
