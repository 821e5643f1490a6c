#include "jump_curve.h"

namespace tilestep {

JumpCurve::JumpCurve(const Settings& fields)
    : m_gravity{.pull = fields.number("gravity"),
                .maxFall = fields.number("max_fall"),
                .apexShare = fields.number("apex_gravity")},
      m_idealSpeed(fields.number("jump_speed")), m_height(fields.number("jump_height"))
{
    constexpr double kShortestTime = 1e-3;
    if (const double given = fields.number("jump_time"); given > 0) {
        const double time = std::max(given, kShortestTime);
        m_gravity.pull = m_height > 0 ? 2 * m_height / (time * time) : m_idealSpeed / time;
    }
    if (m_gravity.pull == 0)
        m_height = 0;
    if (m_height > 0)
        m_idealSpeed = std::sqrt(2 * m_gravity.pull * m_height);
    m_gravity.apexSpeed = m_idealSpeed / 5;
}

double JumpCurve::takeOffSpeed(double dt) const
{
    if (m_height == 0)
        return m_idealSpeed;
    // Frames make a jump lower than the ideal one, and a light apex makes it higher, so the speed is searched for.
    std::call_once(m_solved, [&] {
        double slow = 0;
        m_speed = m_idealSpeed + m_height / dt + 2 * m_gravity.pull * dt;
        for (int halving = 0; halving < 52; ++halving) {
            const double middle = (slow + m_speed) / 2;
            (m_gravity.riseFrom(middle, dt).pixels < m_height ? slow : m_speed) = middle;
        }
    });
    return m_speed;
}

} // namespace tilestep
