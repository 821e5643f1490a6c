#pragma once

#include "mobility.h"

#include <mutex>

namespace tilestep {

/// A platformer's jump, from its fields: by speed and gravity, or by height and time.
class JumpCurve {
public:
    explicit JumpCurve(const Settings& fields);

    [[nodiscard]] const Gravity& gravity() const { return m_gravity; }

    /// Upward, in pixels a second. `dt` is the same in every call.
    [[nodiscard]] double takeOffSpeed(double dt) const;

private:
    Gravity m_gravity;
    double m_idealSpeed; ///< the take-off speed if frames were infinitely short
    double m_height;     ///< 0 if the jump is set by its speed
    mutable std::once_flag m_solved;
    mutable double m_speed = 0;
};

} // namespace tilestep
