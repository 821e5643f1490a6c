#include "mobility.h"

namespace tilestep {

double Gravity::after(double speed, double dt, bool isJumpHeld) const
{
    if (isJumpHeld && apexShare < 1 && pull > 0) {
        // The pull changes within the frame, so that a slightly faster jump is never a lower one.
        for (const auto& [edge, rate] : {std::pair{-apexSpeed, pull}, std::pair{apexSpeed, pull * apexShare}}) {
            const double time = std::clamp((edge - speed) / rate, 0.0, dt);
            speed += rate * time;
            dt -= time;
        }
    }
    return std::min(speed + pull * dt, maxFall);
}

Gravity::Rise Gravity::riseFrom(double speed, double dt) const
{
    constexpr int kLongestRise = 100'000;
    Rise rise;
    for (double down = after(-speed, dt, true); down < 0; down = after(down, dt, true)) {
        rise.pixels -= down * dt;
        if (++rise.frames == kLongestRise)
            return {HUGE_VAL, kLongestRise};
    }
    return rise;
}

} // namespace tilestep
