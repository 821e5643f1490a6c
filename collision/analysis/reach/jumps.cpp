#include "jumps.h"

#include <deque>

namespace tilestep {
namespace {

constexpr int kMostSlack = 30;
constexpr std::size_t kMostJumpsInAProject = 100;

/// A jump as the way makes it, to be made again from other frames.
class Jump {
public:
    /// `before` is the state from which `way` takes off.
    Jump(const ReachProblem& problem, const State& before, const InputTrack& way) : m_problem(problem)
    {
        // A long one, as up a ladder, takes very many tries, and a way through many rooms has very many of them.
        const int longestFlight = problem.atlas ? 150 : 600;
        State state = before;
        FrameReport report;
        while (m_flight.size() < longestFlight && !m_landing) {
            const Input input = way.at(std::min(state.frame, way.size() - 1));
            m_flight.append(input);
            if (!problem.survives(state, input, report))
                break;
            if (problem.isMetIn(state, report) || problem.stands(state))
                m_landing = problem.boxIn(state).position();
        }
        m_endsAtTarget = problem.isMetIn(state, report);
    }

    [[nodiscard]] bool lands() const { return m_landing.has_value(); }

    /// Whether any of several ways to fly gets there, with jump pressed in the frame after `before`.
    [[nodiscard]] bool worksFrom(const State& before) const
    {
        if (flies(before, {}))
            return true;
        for (int wait = 0; wait < m_flight.size(); wait += 3) {
            for (const bool highest : {false, true}) {
                for (const double foresight : {0.0, 0.15}) {
                    if (flies(before, Steering{wait, highest, foresight}))
                        return true;
                }
            }
        }
        return false;
    }

private:
    /// Heading for the landing, in place of the way's own left and right.
    struct Steering {
        int wait = 0;         ///< frames before it begins, as when rising beside an overhang
        bool highest = false; ///< jump is held to the end
        double foresight = 0; ///< seconds by which it brakes early
    };

    /// With no steering it flies by the way's keys. Either way, once down it walks to the landing.
    [[nodiscard]] bool flies(State state, const std::optional<Steering>& steering) const
    {
        FrameReport report;
        bool rose = false;
        bool landed = false;
        for (int frame = 0; frame < 2 * (m_flight.size() + kMostSlack); ++frame) {
            Input input = landed ? Input{} : m_flight.at(std::min(frame, m_flight.size() - 1));
            if (landed || steering) {
                const EntityState& hero = state.entities[m_problem.hero];
                const double ahead = m_problem.boxIn(state).x + hero.velocity.x * (landed ? 0 : steering->foresight);
                const bool steers = landed || frame >= steering->wait;
                input.set(Action::Left, steers && ahead > m_landing->x + 1);
                input.set(Action::Right, steers && ahead < m_landing->x - 1);
                input.set(Action::Jump, input.has(Action::Jump) || (!landed && steering->highest));
            }
            const Vec2 from = state.entities[m_problem.hero].position;
            if (!m_problem.survives(state, input, report))
                return false;
            if (m_problem.isMetIn(state, report) || (!m_endsAtTarget && standsAtLanding(state)))
                return true;
            if (landed && state.entities[m_problem.hero].position == from)
                return false;
            // Touching down before it has risen is no landing, since the press may be buffered.
            rose = rose || state.entities[m_problem.hero].velocity.y < 0;
            landed = landed || (rose && m_problem.stands(state));
        }
        return false;
    }

    [[nodiscard]] bool standsAtLanding(const State& state) const
    {
        const Box box = m_problem.boxIn(state);
        const Vec2 miss = box.position() - *m_landing;
        return m_problem.stands(state) && std::abs(miss.x) <= box.w / 2 && std::abs(miss.y) <= std::abs(miss.x) + 1;
    }

    const ReachProblem& m_problem;
    InputTrack m_flight;
    std::optional<Vec2> m_landing;
    bool m_endsAtTarget = false;
};

/// `recent` holds the states up to the take-off, the latest first.
JumpSlack slackOf(const Jump& jump, const ReachProblem& problem, const std::deque<State>& recent, const InputTrack& way)
{
    State late = recent.front();
    JumpSlack slack{.frame = late.frame + 1};
    while (slack.earlier + 1 < std::ssize(recent) && jump.worksFrom(recent[slack.earlier + 1]))
        ++slack.earlier;

    // A player who is late goes on with the run-up.
    Input runUp = way.at(std::max(late.frame - 1, 0));
    runUp.set(Action::Jump, false);
    FrameReport report;
    while (slack.later < kMostSlack && problem.survives(late, runUp, report) && jump.worksFrom(late))
        ++slack.later;
    return slack;
}

/// Whether `other`, which is `way` from frame `same` on, soon has the hero alive in the very same state.
bool rejoins(const ReachProblem& problem, State state, const InputTrack& way, const InputTrack& other, int same)
{
    constexpr int kFramesToRejoin = 120;
    State changed = state;
    for (FrameReport report; state.frame < same + kFramesToRejoin;) {
        if (!problem.survives(changed, other.at(state.frame), report))
            return false;
        problem.simulation.step(state, way.at(state.frame));
        if (state.frame > same && haveSameFuture(state, changed))
            return true;
    }
    return false;
}

} // namespace

InputTrack withoutNeedlessHops(const ReachProblem& problem, const State& start, InputTrack way,
                               const KeepGoing& keepGoing)
{
    const int grace = ceilToInt(problem.simulation.fps() / 2);
    const auto jumpsIn = [&way](int frame) { return frame >= 0 && way.at(frame).has(Action::Jump); };

    // One hop may be needed only because of a later one.
    for (bool removed = true; std::exchange(removed, false);) {
        for (State state = start; state.frame < way.size(); problem.simulation.step(state, way.at(state.frame))) {
            if (!jumpsIn(state.frame) || jumpsIn(state.frame - 1))
                continue;
            if (!keepGoing(0))
                return way;
            int release = state.frame;
            while (jumpsIn(release))
                ++release;
            InputTrack walked = way.withAction(Action::Jump, false, state.frame, release);
            walked.append(walked.at(walked.size() - 1), grace);
            // Through many rooms, playing all the rest for each hop would take longer than the search did.
            constexpr int kLongRest = 3000;
            const bool isLong = problem.atlas && way.size() - state.frame > kLongRest;
            const auto arrival = !isLong                                         ? problem.arrival(state, walked)
                                 : rejoins(problem, state, way, walked, release) ? std::optional(way.size())
                                                                                 : std::nullopt;
            if (arrival) {
                way = walked.slice(0, *arrival);
                removed = true;
            }
        }
    }
    return way;
}

std::vector<JumpSlack> jumpSlacks(const ReachProblem& problem, const State& start, const InputTrack& way,
                                  const KeepGoing& keepGoing)
{
    std::vector<JumpSlack> jumps;
    std::deque<State> recent{start};
    for (int frame = 0; frame < way.size() && problem.actor().type->rides && keepGoing(0)
                        && !(problem.atlas && jumps.size() == kMostJumpsInAProject);
         ++frame) {
        State next = recent.front();
        problem.simulation.step(next, way.at(frame));
        if (way.at(frame).has(Action::Jump) && recent.front().entities[problem.hero].velocity.y >= 0
            && next.entities[problem.hero].velocity.y < 0) {
            if (const Jump jump(problem, recent.front(), way); jump.lands())
                jumps.push_back(slackOf(jump, problem, recent, way));
        }
        recent.push_front(std::move(next));
        recent.resize(std::min<std::size_t>(recent.size(), kMostSlack + 1));
    }
    return jumps;
}

} // namespace tilestep
