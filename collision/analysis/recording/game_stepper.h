#pragma once

#include "game_scene.h"
#include "game_simulation.h"

namespace tilestep {

/// Steps a simulation by a game's frames. Each move that the game made is traced and reported like one of ours.
class GameStepper final : public OutsideStepper {
public:
    /// `cast` has a first pose, or null, for each of the simulation's entities. The moves of `resolved` are left to its
    /// resolver.
    GameStepper(Simulation unstepped, std::shared_ptr<const GameFrames> frames, GameCast cast,
                std::optional<int> resolved);

    void start(const Simulation& simulation, State& state) const override;
    void step(const Simulation& simulation, State& state, const Input& input, FrameReport* report) const override;
    void expect(const State& state, std::span<const Input> inputs) const override;

private:
    void place(const GameScene& scene, State& state) const;
    void moveTheRest(const Simulation& simulation, GameScene& scene, State& state, const Input& input,
                     FrameReport* report) const;
    void addConsequences(const Simulation& simulation, const State& before, State& state, FrameReport* report) const;

    Simulation m_unstepped; ///< owns the names in m_entities
    EntityIndex m_entities;
    std::shared_ptr<const GameFrames> m_frames;
    GameCast m_cast;
    std::optional<int> m_resolved;
    bool m_movesOthers = false; ///< an entity that is not in the cast has a controller
};

} // namespace tilestep
