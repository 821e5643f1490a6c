#pragma once

#include <tilestep/analysis/reach/reach_problem.h>

namespace tilestep {

/// The inputs that a search for a way tries, and the states that it tells apart.
///
/// An exact space has every input in every frame, and every state. A coarse one holds the likelier inputs for a few
/// frames at a time and merges states that are much alike, which is far faster and can miss a way but never invent one.
/// A rough one merges so much more that all of a level with moving parts can be searched.
/// Every player gets the same input, so the keys are all those that any of them reads.
class SearchSpace {
public:
    enum class Grain : std::uint8_t { Rough, Coarse, Exact };

    /// `problem` must outlive it.
    SearchSpace(const ReachProblem& problem, Grain grain);

    /// Adds a sample of analog inputs.
    void addAnalogInputs();

    [[nodiscard]] bool isExact() const { return m_grain == Grain::Exact; }

    [[nodiscard]] const std::vector<Input>& inputs() const { return m_inputs; }

    /// False if there are too many keys to try in every combination.
    [[nodiscard]] bool hasEveryKey() const { return m_hasEveryKey; }

    /// Frames between one choice of input and the next.
    [[nodiscard]] int stride() const { return isExact() ? 1 : 4; }

    /// The most frames for which to hold an input that has not yet led to another state.
    [[nodiscard]] int longestHold() const { return isExact() ? 1 : 32; }

    /// Equal for states that count as one. In an exact space it is a hash, which different states may share.
    [[nodiscard]] std::uint64_t keyOf(const State& state) const;

private:
    const ReachProblem& m_problem;
    Grain m_grain;
    std::optional<std::size_t> m_heldKeysSlot; ///< the hero's
    bool m_hasEveryKey = true;
    std::vector<Input> m_inputs;
    std::vector<int> m_movers; ///< the others that move and can stop, carry or kill the hero
};

} // namespace tilestep
