#pragma once

#include <tilestep/analysis/reach/reach_problem.h>
#include <tilestep/sim/controllers/mobility.h>

namespace tilestep {

/// The best that a hero can do in each respect, with any of the power-ups that it may have had.
class Abilities {
public:
    /// `changes` are those of the RuleBook that it may get on top of the tunings of `state`. Absent if its controller
    /// does not know its limits, or there are too many combinations.
    [[nodiscard]] static std::optional<Abilities> of(const ReachProblem& problem, const State& state,
                                                     const std::set<int>& changes);

    /// A flight that takes off at some upward speed.
    struct Flight {
        double speed = 0;
        double rise = 0;       ///< pixels, with every air jump
        double hangFrames = 0; ///< for which it may be that high
    };

    [[nodiscard]] const Mobility& best() const { return m_best; }
    [[nodiscard]] Flight flightAt(double speed) const;

    /// The least by which a flight has come down from its top, `frames` after it took off.
    [[nodiscard]] double dropAfter(const Flight& flight, double frames) const;

    /// The furthest that the hero can fall and still jump as from the ground.
    [[nodiscard]] double coyoteDrop() const { return m_coyoteDrop; }
    [[nodiscard]] double fastestFall() const { return m_fastestFall; }

private:
    void include(const Mobility& other);
    void tabulateFall();

    Mobility m_best;
    double m_dt = 0;
    double m_stepUp = 0;
    double m_mostPull = 0;
    double m_coyoteDrop = 0;
    double m_fastestFall = 0;
    std::vector<double> m_drops; ///< from rest, by frames
};

} // namespace tilestep
