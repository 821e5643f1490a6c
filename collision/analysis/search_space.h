#pragma once

#include <tilestep/analysis/quest.h>

namespace tilestep {

/// The inputs that a search for a way tries, and the states that it tells apart.
///
/// An exact space has every input in every frame, and every state. A coarse one holds the likelier inputs for a few
/// frames at a time and merges states that are much alike, which is far faster and can miss a way but never invent one.
/// A rough one merges so much more that all of a level with moving parts can be searched.
class SearchSpace {
public:
    enum class Grain : std::uint8_t { Rough, Coarse, Exact };

    /// `quest` must outlive it.
    SearchSpace(const Quest& quest, Grain grain);

    [[nodiscard]] const std::vector<Input>& inputs() const { return m_inputs; }

    /// Whether nothing has been left out, which in an exact space only a great many actions can cause.
    [[nodiscard]] bool isComplete() const { return m_complete; }

    /// Frames between one choice of input and the next.
    [[nodiscard]] int stride() const { return m_grain == Grain::Exact ? 1 : 4; }

    /// The most frames for which to hold an input that has not yet led to another state.
    [[nodiscard]] int longestHold() const { return m_grain == Grain::Exact ? 1 : 32; }

    /// Equal for states that count as one.
    [[nodiscard]] std::uint64_t keyOf(const State& state) const;

private:
    [[nodiscard]] bool isWorthTrying(const Input& input) const;

    const Quest& m_quest;
    Grain m_grain;
    Handling m_handling;
    bool m_complete;
    std::vector<Input> m_inputs;
    std::vector<int> m_movers; ///< the others that move and can stop, carry or kill the hero
};

} // namespace tilestep
