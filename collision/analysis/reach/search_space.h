#pragma once

#include <tilestep/analysis/reach/stages.h>

namespace tilestep {

/// The inputs that a search for a way tries, and the states that it tells apart.
///
/// An exact space has every input in every frame, and every state. A coarse one holds the likelier inputs for a few
/// frames at a time and merges states that are much alike, which is far faster and can miss a way but never invent one.
/// A fine one has those inputs in every frame, and merges only what is within a pixel. A rough one merges so much more
/// that all of a level with moving parts can be searched. Every player gets the same input, so the keys are all those
/// that any of them reads.
class SearchSpace {
public:
    enum class Grain : std::uint8_t { Rough, Coarse, Fine, Exact };

    /// `problem` must outlive it.
    SearchSpace(const ReachProblem& problem, Grain grain);

    /// Adds a sample of analog inputs.
    void addAnalogInputs();

    /// Also tells states apart by what cannot be undone: the checkpoint, what is used up, and the cells under the hero.
    void mindLosses() { m_mindsLosses = true; }

    [[nodiscard]] const Stages& stages() const { return m_stages; }
    [[nodiscard]] bool isExact() const { return m_grain == Grain::Exact; }

    [[nodiscard]] const std::vector<Input>& inputs() const { return m_inputs; }

    /// False if there are too many keys to try in every combination.
    [[nodiscard]] bool hasEveryKey() const { return m_hasEveryKey; }

    /// Frames between one choice of input and the next.
    [[nodiscard]] int stride() const { return m_grain >= Grain::Fine ? 1 : 4; }

    /// The most frames for which to hold an input that has not yet led to another state.
    [[nodiscard]] int longestHold() const { return isExact() ? 1 : 32; }

    /// Equal for states that count as one. In an exact space it is a hash, which different states may share.
    [[nodiscard]] std::uint64_t keyOf(const State& state) const;

    /// The part of that which is not about the hero or what is near it.
    [[nodiscard]] std::uint64_t worldKeyOf(const State& state) const;

private:
    /// The entities of one room by which states differ.
    struct Cast {
        std::vector<int> movers; ///< the others that move and can stop, carry or kill the hero
        std::vector<int> crates;
        std::vector<int> fleeting;    ///< the entities that remove themselves
        std::vector<int> exhaustible; ///< those of them that do not come back
    };

    [[nodiscard]] const Cast& castOf(const State& state) const;

    const ReachProblem& m_problem;
    Grain m_grain;
    Stages m_stages;
    bool m_mindsLosses = false;
    std::optional<std::size_t> m_heldKeysSlot; ///< the hero's
    bool m_hasEveryKey = true;
    std::vector<Input> m_inputs;
    mutable std::map<int, Cast> m_casts; ///< by room
};

} // namespace tilestep
