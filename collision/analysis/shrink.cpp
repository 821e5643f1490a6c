#include "hunt.h"

#include <bit>

namespace tilestep {
namespace {

class Shrinker {
public:
    Shrinker(const Simulation& simulation, const State& start, Catch caught, std::int64_t budget)
        : m_simulation(simulation), m_start(start), m_best(std::move(caught)), m_budget(budget)
    {
    }

    Catch run() &&
    {
        // The simplest runs of all come first: nothing held, and then one of the run's inputs throughout.
        accept(replaced(0, length(), Input{}));
        accept(m_best.inputs);
        std::set<std::uint32_t> tried;
        for (const InputTrack original = m_best.inputs; const InputTrack::Stretch& stretch : original.stretches()) {
            if (tried.size() < 8 && tried.insert(stretch.input.keys).second)
                accept(replaced(0, length(), stretch.input));
        }
        for (bool improved = true; improved && m_budget > 0;) {
            const auto before = costOf(m_best.inputs);
            cutFrames();
            simplifyKeys();
            improved = costOf(m_best.inputs) < before;
        }
        return std::move(m_best);
    }

private:
    [[nodiscard]] int length() const { return m_best.inputs.size(); }

    /// Frames, then key changes, then keys held.
    static std::tuple<int, std::size_t, int> costOf(const InputTrack& inputs)
    {
        int keys = 0;
        for (const InputTrack::Stretch& stretch : inputs.stretches())
            keys += std::popcount(stretch.input.keys);
        return {inputs.size(), inputs.stretches().size(), keys};
    }

    /// The best inputs with the frames from `begin` to `end` given `input`, or with none cut out.
    [[nodiscard]] InputTrack replaced(int begin, int end, std::optional<Input> input) const
    {
        InputTrack result = m_best.inputs.slice(0, begin);
        if (input)
            result.append(*input, end - begin);
        for (const InputTrack rest = m_best.inputs.slice(end, length());
             const InputTrack::Stretch& stretch : rest.stretches())
            result.append(stretch.input, stretch.end - stretch.begin);
        return result;
    }

    /// Takes `inputs`, up to the finding, if they bring it about at less cost.
    bool accept(const InputTrack& inputs)
    {
        const TileMap& map = m_simulation.level().map;
        Detector detector(m_simulation);
        for (State state = m_start; state.frame < inputs.size() && m_budget > 0; --m_budget) {
            for (const Finding& finding : detector.step(state, inputs.at(state.frame))) {
                if (finding.kind != m_best.finding.kind || finding.entity != m_best.finding.entity
                    || placeOf(map, finding) != placeOf(map, m_best.finding))
                    continue;
                const InputTrack needed = inputs.slice(0, state.frame);
                const bool better = costOf(needed) < costOf(m_best.inputs);
                if (better)
                    m_best = {finding, needed, m_best.count};
                return better;
            }
        }
        return false;
    }

    void cutFrames()
    {
        for (int size = (length() + 1) / 2; size >= 1; size /= 2) {
            for (int begin = 0; begin < length() && m_budget > 0;)
                begin += accept(replaced(begin, begin + size, std::nullopt)) ? 0 : size;
            if (size <= 16)
                simplifyKeys();
        }
    }

    void simplifyKeys()
    {
        for (std::size_t index = 0; index < m_best.inputs.stretches().size() && m_budget > 0; ++index) {
            const std::vector<InputTrack::Stretch>& stretches = m_best.inputs.stretches();
            const InputTrack::Stretch stretch = stretches[index];
            std::vector<Input> simpler{stretches[index > 0 ? index - 1 : index].input,
                                       stretches[std::min(index + 1, stretches.size() - 1)].input};
            for (std::uint32_t rest = stretch.input.keys; rest != 0; rest &= rest - 1)
                simpler.push_back({stretch.input.keys & ~(rest & (0 - rest))});
            for (const Input& input : simpler) {
                if (input != stretch.input && accept(replaced(stretch.begin, stretch.end, input)))
                    break;
            }
        }
    }

    const Simulation& m_simulation;
    const State& m_start;
    Catch m_best;
    std::int64_t m_budget;
};

} // namespace

Catch shrink(const Simulation& simulation, const State& start, Catch caught, std::int64_t budget)
{
    return Shrinker(simulation, start, std::move(caught), budget).run();
}

} // namespace tilestep
