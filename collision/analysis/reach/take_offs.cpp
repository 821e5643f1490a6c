// The part of PathSearch that finds tight jumps.

#include "path_search.h"

#include <random>

namespace tilestep {

/// One try from one foothold.
class PathSearch::TakeOffs {
public:
    TakeOffs(PathSearch& search, const Foothold& foothold)
        : m_search(search), m_problem(search.m_problem), m_foothold(foothold), m_isPlain(foothold.tries == 0),
          m_random(1 + static_cast<unsigned>(foothold.node) * 7919U + static_cast<unsigned>(foothold.tries))
    {
    }

    /// Returns the frames that it took.
    int run()
    {
        for (const Action way : {Action::Right, Action::Left}) {
            Trail trail{m_foothold.state};
            // Backing off gives a longer run-up and other positions, and waiting gives other times.
            const Input back = Input::holding({way == Action::Right ? Action::Left : Action::Right});
            if (m_isPlain || (play(trail, back, sometimes(24, 0)) && play(trail, {}, sometimes(60, 0))))
                jumpAlong(std::move(trail), way);
        }
        return m_frames;
    }

private:
    struct Trail {
        State state;
        InputTrack inputs; ///< from the foothold
    };

    /// The frames of a flight in which its keys change.
    struct Plan {
        int release = 0;
        int steerFrom = 0;
        int steerUntil = 0;
        int secondJump = 0;
        int dash = 0;
    };

    static constexpr int kNever = 1000;

    /// Up to `most`, or half of the time `otherwise`.
    int sometimes(int most, int otherwise)
    {
        return m_isPlain || m_random() % 2 == 0 ? otherwise : 1 + static_cast<int>(m_random() % most);
    }

    /// Returns whether the hero lives, and has yet to arrive.
    bool play(Trail& trail, const Input& input, int frames = 1)
    {
        for (; frames > 0; --frames) {
            ++m_frames;
            trail.inputs.append(input);
            if (!m_problem.survives(trail.state, input, m_search.m_report) || m_search.m_goal)
                return false;
            if (m_problem.isMetIn(trail.state, m_search.m_report))
                m_search.m_goal = linkOf(trail);
        }
        return !m_search.m_goal;
    }

    [[nodiscard]] Link linkOf(const Trail& trail)
    {
        Link link{m_foothold.node};
        for (const InputTrack::Stretch& stretch : trail.inputs.stretches())
            link = {link.frames == 0 ? link.parent : m_search.addStep(link), stretch.input.keys,
                    stretch.end - stretch.begin};
        return link;
    }

    /// It jumps from the first frames of the run and from the last. Other footholds see to those between.
    void jumpAlong(Trail trail, Action way)
    {
        constexpr std::size_t kLongestRun = 240;
        constexpr std::size_t kFramesAtEachEnd = 40;
        constexpr int kFramesPastTheEdge = 16;
        std::vector<Trail> run{trail};
        for (int inAir = 0;
             run.size() < kLongestRun && inAir < kFramesPastTheEdge && play(trail, Input::holding({way}));) {
            const EntityState& hero = trail.state.entities[m_problem.hero];
            inAir = m_problem.stands(trail.state) ? 0 : inAir + 1;
            if (run.size() > 1 && hero.position == run.back().state.entities[m_problem.hero].position)
                break;
            run.push_back(trail);
        }
        for (std::size_t frame = 0; frame < run.size() && !m_search.m_goal; ++frame) {
            if ((frame < kFramesAtEachEnd || frame + kFramesAtEachEnd >= run.size()) && isNew(run[frame].state, way))
                fly(std::move(run[frame]), way);
        }
    }

    bool isNew(const State& state, Action way)
    {
        if (!m_isPlain)
            return true;
        const std::uint64_t near = m_search.m_space.keyOf(state) + static_cast<unsigned>(way);
        return m_search.m_takeOffsSeen.insert(hashOf({.entities = {state.entities[m_problem.hero]}}, near)).second;
    }

    void fly(Trail trail, Action way)
    {
        constexpr int kLongestFlight = 240;
        const int length = ceilToInt(m_problem.simulation.fps() * 0.75);
        const bool dashes =
            std::ranges::any_of(m_search.m_space.inputs(), [](const Input& input) { return input.has(Action::Dash); });
        const bool steersOddly = sometimes(1, 0) == 1;
        const Plan plan{.release = sometimes(length / 2 + 1, kNever),
                        .steerFrom = steersOddly ? sometimes(length / 2 + 1, 0) : 0,
                        .steerUntil = steersOddly ? sometimes(length, kNever) : kNever,
                        .secondJump = sometimes(length, kNever),
                        .dash = dashes ? sometimes(length, kNever) : kNever};
        bool hasRisen = false;
        for (int frame = 0; frame < kLongestFlight; ++frame) {
            Input input;
            input.set(way, frame >= plan.steerFrom && frame < plan.steerUntil);
            input.set(Action::Jump, frame > plan.secondJump || frame < std::min(plan.release, plan.secondJump));
            input.set(Action::Dash, frame == plan.dash);
            if (!play(trail, input))
                return;
            hasRisen = hasRisen || trail.state.entities[m_problem.hero].velocity.y < 0;
            if (m_problem.stands(trail.state) || (!hasRisen && plan.secondJump == kNever))
                break;
        }
        if (m_problem.stands(trail.state) && !m_search.m_known.contains(m_search.m_space.keyOf(trail.state)))
            m_search.discover(trail.state, linkOf(trail));
    }

    PathSearch& m_search;
    const ReachProblem& m_problem;
    const Foothold& m_foothold;
    bool m_isPlain;
    std::minstd_rand m_random;
    int m_frames = 0;
};

int PathSearch::tryTakeOffs()
{
    constexpr int kCellsForATry = 2;
    constexpr int kCellsForTheFirstTry = 16;
    auto best = m_footholds.extract(m_footholds.begin());
    const int frames = TakeOffs(*this, best.mapped()).run();
    const bool wasFirst = best.mapped().tries++ == 0;
    m_untriedFootholds -= wasFirst ? 1 : 0;
    best.key() += wasFirst ? kCellsForTheFirstTry : kCellsForATry;
    m_footholds.insert(std::move(best));
    return std::max(frames, 1);
}

} // namespace tilestep
