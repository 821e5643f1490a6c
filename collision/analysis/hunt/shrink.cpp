#include "shrink.h"

#include <bit>

namespace tilestep {
namespace {

/// Sweeps through the inputs, a stretch at a time. The state at the stretch is kept, so a trial costs only the frames
/// that follow its change.
class Shrinker {
public:
    Shrinker(const Simulation& simulation, const State& start, HuntFinding hunted, KeepGoing keepGoing,
             const DetectorOptions& judging)
        : m_simulation(simulation), m_map(simulation.level().map), m_keepGoing(std::move(keepGoing)),
          m_best(std::move(hunted)), m_start{start, Detector(simulation.inRoom(m_best.finding.room),
                                                             m_best.finding.entity, judging)},
          m_cursor(m_start), m_trial(m_start),
          m_framesLeft(simulation.isSteppedOutside()
                           ? kMostTicksOfAGame
                           : (simulation.project() ? kMostStepsInAProject : kMostSteps) / std::ssize(start.entities))
    {
    }

    HuntFinding run() &&
    {
        // Playing the inputs as they are gives the path.
        accept(m_best.inputs);
        if (std::ssize(m_path) != length())
            return std::move(m_best);
        if (m_simulation.isSteppedOutside())
            cutLargePieces();
        trySimplest();
        // A trial that strays from the best way seldom ends well, so only the last sweep follows each to its end.
        do {
            while (sweep(m_map.tileSize().length()))
                continue;
        } while (sweep(HUGE_VAL));
        m_best.minimal = !isOver();
        return std::move(m_best);
    }

private:
    /// A game's trial begins with a restart, which costs as much as some ticks, and then plays all up to the cursor.
    static constexpr int kMostTicksOfAGame = 60'000;
    static constexpr int kTicksOfARestart = 150;

    /// Of one entity. A project has more findings, and far longer ways to them.
    static constexpr int kMostSteps = 100'000'000;
    static constexpr int kMostStepsInAProject = 5'000'000;

    struct Cursor {
        State state;
        Detector detector;
    };

    /// Frames, then key changes, then keys held.
    using Cost = std::tuple<int, std::size_t, int>;

    static Cost costOf(const InputTrack& inputs)
    {
        int keys = 0;
        for (const InputTrack::Stretch& stretch : inputs.stretches())
            keys += std::popcount(stretch.input.keys);
        return {inputs.size(), inputs.stretches().size(), keys};
    }

    /// Where the entity is. In a project it is where the player is, and no two rooms are near each other.
    [[nodiscard]] Vec2 placeIn(const State& state) const
    {
        if (!m_simulation.spansRooms())
            return state.entities[m_best.finding.entity].position;
        return state.entities.front().position + Vec2{0, state.world.level * limits::kCoordinate};
    }

    [[nodiscard]] int length() const { return m_best.inputs.size(); }
    [[nodiscard]] bool isOver() const { return m_framesLeft <= 0 || !m_keepGoing(0); }

    [[nodiscard]] InputTrack::Stretch stretchAtCursor() const
    {
        return *std::ranges::upper_bound(m_best.inputs.stretches(), m_cursor.state.frame, {},
                                         &InputTrack::Stretch::end);
    }

    /// Halves, then quarters, and so on. Where trials are dear, this gains the most from the few that there can be.
    void cutLargePieces()
    {
        constexpr int kMostPieces = 16;
        for (int size = length() / 2; size > 0 && size * kMostPieces >= length(); size = std::min(size, length()) / 2) {
            for (int begin = 0; begin + size < length() && !isOver();)
                begin += accept(m_best.inputs.without(begin, begin + size)) ? 0 : size;
        }
    }

    /// The simplest runs of all: nothing held, one of the inputs throughout, and each key never pressed.
    void trySimplest()
    {
        constexpr std::size_t kMostInputs = 8;
        std::set<std::uint32_t> tried{0};
        std::uint32_t used = 0;
        for (const InputTrack::Stretch& stretch : m_best.inputs.stretches()) {
            used |= stretch.input.keys;
            if (tried.size() < kMostInputs)
                tried.insert(stretch.input.keys);
        }
        for (const std::uint32_t keys : tried)
            tryReplacing(length(), Input{keys});
        for (; used != 0; used &= used - 1) {
            const InputTrack released =
                m_best.inputs.withAction(static_cast<Action>(std::countr_zero(used)), false, 0, length());
            if (released != m_best.inputs)
                accept(released);
        }
    }

    /// Returns whether it improved anything.
    bool sweep(double mostDeviation)
    {
        m_mostDeviation = mostDeviation;
        bool improved = false;
        for (m_cursor = m_start; m_cursor.state.frame < length() && !isOver();) {
            if (improveStretch())
                improved = true;
            else
                skipStretch();
        }
        return improved;
    }

    bool improveStretch()
    {
        const int begin = m_cursor.state.frame;
        const InputTrack::Stretch stretch = stretchAtCursor();
        if (const int back = endOfDetour(); back > stretch.end && tryReplacing(back, std::nullopt))
            return true;
        if (tryReplacing(stretch.end, std::nullopt))
            return true;

        // The frames of a stretch are all alike, so cutting its first stands for cutting any.
        int cut = 1;
        while (begin < length() && begin + cut < stretchAtCursor().end && tryReplacing(begin + cut, std::nullopt))
            cut *= 2;
        if (cut > 1)
            return true;

        std::set<std::uint32_t> simpler;
        for (const int neighbour : {begin - 1, stretch.end}) {
            if (neighbour >= 0 && neighbour < length())
                simpler.insert(m_best.inputs.at(neighbour).keys);
        }
        for (std::uint32_t rest = stretch.input.keys; rest != 0; rest &= rest - 1)
            simpler.insert(stretch.input.keys & ~(1U << static_cast<unsigned>(std::countr_zero(rest))));
        simpler.erase(stretch.input.keys);
        return std::ranges::any_of(simpler, [&](std::uint32_t keys) { return tryReplacing(stretch.end, Input{keys}); });
    }

    void skipStretch()
    {
        m_simulation.expectRest(m_cursor.state, m_best.inputs);
        for (const InputTrack::Stretch stretch = stretchAtCursor(); m_cursor.state.frame < stretch.end && !isOver();)
            m_cursor.detector.step(m_cursor.state, stretch.input);
    }

    /// The last frame in which the entity is back where it is at the cursor.
    [[nodiscard]] int endOfDetour() const
    {
        const Vec2 here = placeIn(m_cursor.state);
        int frame = static_cast<int>(m_path.size()) - 1;
        while (frame > m_cursor.state.frame && (m_path[frame] - here).length() > m_map.tileSize().x / 4)
            --frame;
        return frame;
    }

    /// Tries the best inputs with the frames from the cursor to `end` given `input`, or with none cut out.
    bool tryReplacing(int end, const std::optional<Input>& input)
    {
        InputTrack inputs = m_best.inputs.slice(0, m_cursor.state.frame);
        if (input)
            inputs.append(*input, end - inputs.size());
        for (const InputTrack::Stretch& stretch : m_best.inputs.stretches())
            inputs.append(stretch.input, stretch.end - std::max(stretch.begin, end));
        return accept(inputs);
    }

    /// Takes `inputs`, up to the finding, if they bring it about at no more cost. They are the best ones as far as the
    /// cursor. Returns whether the cost fell.
    bool accept(const InputTrack& inputs)
    {
        m_trial = m_cursor;
        m_trialPath.clear();
        State& state = m_trial.state;
        const int cut = length() - inputs.size();
        if (m_simulation.isSteppedOutside()) {
            m_framesLeft -= kTicksOfARestart + state.frame;
            m_simulation.expectRest(state, inputs);
        }
        for (const InputTrack::Stretch& stretch : inputs.stretches()) {
            for (; state.frame < stretch.end && !isOver(); --m_framesLeft) {
                const Vec2 position = m_trialPath.emplace_back(placeIn(state));
                if (m_mostDeviation < HUGE_VAL && (m_path[state.frame + cut] - position).length() > m_mostDeviation)
                    return false;
                for (const Finding& finding : m_trial.detector.step(state, stretch.input)) {
                    if (finding.kind == m_best.finding.kind && finding.cause == m_best.finding.cause
                        && finding.room == m_best.finding.room)
                        return keep(finding, inputs.slice(0, state.frame));
                }
            }
        }
        return false;
    }

    bool keep(const Finding& finding, InputTrack inputs)
    {
        const auto order = costOf(inputs) <=> costOf(m_best.inputs);
        if (std::is_gt(order) || (std::is_eq(order) && inputs != m_best.inputs))
            return false;
        m_best.finding = finding;
        m_best.inputs = std::move(inputs);
        m_path.resize(m_cursor.state.frame);
        m_path.insert(m_path.end(), m_trialPath.begin(), m_trialPath.end());
        return std::is_lt(order);
    }

    const Simulation& m_simulation;
    const TileMap& m_map;
    KeepGoing m_keepGoing;
    HuntFinding m_best;
    std::vector<Vec2> m_path; ///< of the entity, under the best inputs
    Cursor m_start;
    Cursor m_cursor;
    Cursor m_trial;
    std::vector<Vec2> m_trialPath;     ///< from the cursor on
    double m_mostDeviation = HUGE_VAL; ///< pixels from the best way at which a trial is given up
    std::int64_t m_framesLeft;
};

} // namespace

HuntFinding shrink(const Simulation& simulation, const State& start, HuntFinding hunted, const KeepGoing& keepGoing,
                   const DetectorOptions& judging)
{
    return Shrinker(simulation, start, std::move(hunted), keepGoing, judging).run();
}

} // namespace tilestep
