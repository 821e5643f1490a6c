#include "abilities.h"

#include <tilestep/sim/rule_book.h>

namespace tilestep {
namespace {

/// The frames by which a flight can be ahead of its arithmetic: a move goes across before it goes down, and the ground
/// is left part of the way through a frame.
constexpr double kFramesOfGrace = 3;

/// One dash that leaves the ground, and one in the air.
constexpr double kMostDashes = 2;

} // namespace

std::optional<Abilities> Abilities::of(const ReachProblem& problem, const State& state, const std::set<int>& changes)
{
    constexpr std::size_t kMostCombinations = 256;
    const RuleBook& book = problem.simulation.ruleBook();
    std::set<std::vector<WorldState::Tuning>> combinations{state.world.tunings};
    for (const int change : changes) {
        for (std::vector<WorldState::Tuning> tunings : std::set(combinations)) {
            book.tune(tunings, {problem.hero, change});
            combinations.insert(std::move(tunings));
        }
        if (combinations.size() > kMostCombinations)
            return std::nullopt;
    }

    Abilities abilities;
    abilities.m_dt = 1 / problem.simulation.fps();
    abilities.m_stepUp = problem.actor().options.stepUp;
    for (const std::vector<WorldState::Tuning>& tunings : combinations) {
        const auto* bounded =
            dynamic_cast<const BoundedController*>(book.tunedController(problem.actor(), problem.hero, tunings));
        if (!bounded)
            return std::nullopt;
        abilities.include(bounded->mobility(abilities.m_dt));
    }
    if (abilities.m_best.gravity)
        abilities.tabulateFall();
    return abilities;
}

void Abilities::include(const Mobility& other)
{
    for (double Mobility::*most : {&Mobility::speed, &Mobility::nudge, &Mobility::jumpSpeed, &Mobility::climbSpeed,
                                   &Mobility::airJumps, &Mobility::coyoteFrames, &Mobility::dashFrames})
        m_best.*most = std::max(m_best.*most, other.*most);
    for (bool Mobility::*any : {&Mobility::jumpsOffWalls, &Mobility::slidesDownWalls, &Mobility::isBoostedByLifts})
        m_best.*any = m_best.*any || other.*any;
    if (!other.gravity)
        return;
    const Gravity& own = *other.gravity;
    const Gravity least = m_best.gravity.value_or(own);
    m_best.gravity = {std::min(least.pull, own.pull), std::min(least.maxFall, own.maxFall),
                      std::max(least.apexSpeed, own.apexSpeed), std::min(least.apexShare, own.apexShare)};
    m_fastestFall = std::max({m_fastestFall, own.maxFall, other.climbSpeed});
    m_mostPull = std::max(m_mostPull, own.pull);
}

void Abilities::tabulateFall()
{
    const double frames = m_best.coyoteFrames + kFramesOfGrace;
    m_coyoteDrop = std::min(m_mostPull * m_dt * (frames + 1) / 2 + m_best.climbSpeed, m_fastestFall) * m_dt * frames;

    constexpr std::size_t kLongestTable = 1024;
    m_drops = {0};
    for (double speed = 0; m_drops.size() < kLongestTable; speed = m_best.gravity->after(speed, m_dt, true))
        m_drops.push_back(m_drops.back() + speed * m_dt);
}

Abilities::Flight Abilities::flightAt(double speed) const
{
    constexpr double kLeeway = 2e-3; // a first jump may begin this far above the ground
    const Gravity::Rise first = m_best.gravity->riseFrom(speed, m_dt);
    Flight flight{.speed = speed,
                  .rise = std::max(first.pixels, m_stepUp) + kLeeway,
                  .hangFrames = first.frames + m_best.coyoteFrames + kMostDashes * m_best.dashFrames + kFramesOfGrace};
    if (m_best.airJumps > 0) {
        const Gravity::Rise further = m_best.gravity->riseFrom(m_best.jumpSpeed, m_dt);
        flight.rise += m_best.airJumps * further.pixels;
        flight.hangFrames += m_best.airJumps * (further.frames + 1);
    }
    return flight;
}

/// Each air jump and dash stops a fall, and the hero loses least if it falls for equally long between them.
double Abilities::dropAfter(const Flight& flight, double frames) const
{
    if (frames <= flight.hangFrames)
        return 0;
    const double falls = 1 + m_best.airJumps + (m_best.dashFrames > 0 ? kMostDashes : 0);
    const double each = (frames - flight.hangFrames) / falls;
    const auto whole = static_cast<std::size_t>(std::min(each, static_cast<double>(m_drops.size() - 2)));
    return falls * (m_drops[whole] + (each - static_cast<double>(whole)) * (m_drops[whole + 1] - m_drops[whole]));
}

} // namespace tilestep
