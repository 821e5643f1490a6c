#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// A recorded run, any frame of which can be had at once.
///
/// It keeps the inputs and a checkpoint every so many frames; a frame is its checkpoint, simulated forward. When the
/// checkpoints outgrow their budget every second one is dropped, so memory is bounded however long the run.
/// Copies share their checkpoints.
class Run {
public:
    static constexpr std::size_t kDefaultBudget = std::size_t{48} << 20U;

    /// `start` becomes frame 0. `budget` is the bytes that checkpoints may take.
    Run(Simulation simulation, State start, std::size_t budget = kDefaultBudget);

    [[nodiscard]] const Simulation& simulation() const { return m_simulation; }
    [[nodiscard]] const InputTrack& inputs() const { return m_inputs; }
    [[nodiscard]] int lastFrame() const { return m_last.frame; }
    [[nodiscard]] const State& last() const { return m_last; }

    /// Adds one frame.
    void advance(const Input& input, FrameReport* report = nullptr);

    /// The same, for a caller who has already stepped last() with `input` and got `next`.
    void append(const Input& input, const State& next);

    /// Forgets everything after `state`, which is one of its frames.
    void truncate(const State& state);

    /// The latest frame up to `frame` that stateAt() has without stepping.
    [[nodiscard]] int checkpointFor(int frame) const
    {
        return frame == lastFrame() ? frame : frame - frame % m_interval;
    }

    /// `frame` is from 0 to lastFrame(). A `report` gets what happened on the way from the frame before.
    [[nodiscard]] State stateAt(int frame, FrameReport* report = nullptr) const;

    [[nodiscard]] std::size_t checkpointBytes() const;

private:
    void keepCheckpoint();

    Simulation m_simulation;
    InputTrack m_inputs;
    State m_last;
    std::size_t m_budget;
    int m_interval = 16; ///< frames between checkpoints
    std::vector<std::shared_ptr<const State>> m_checkpoints;
};

} // namespace tilestep
