#include "frame_clock.h"

#include <algorithm>

namespace tilestep {

FrameClock::FrameClock()
{
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.setInterval(8);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        m_secondsOwed += static_cast<double>(m_sinceTick.nsecsElapsed()) * 1e-9;
        m_sinceTick.start();
        emit ticked();
    });
}

void FrameClock::start()
{
    m_secondsOwed = 0;
    m_sinceTick.start();
    m_timer.start();
}

bool FrameClock::takeFrame(double seconds)
{
    constexpr double kLongestCatchUp = 0.1;
    constexpr int kLongestTurnMilliseconds = 16;
    if (!m_timer.isActive() || m_secondsOwed < seconds || m_sinceTick.hasExpired(kLongestTurnMilliseconds))
        return false;
    m_secondsOwed = std::min(m_secondsOwed - seconds, kLongestCatchUp);
    return true;
}

} // namespace tilestep
