#pragma once

#include <QSemaphore>

#include <atomic>
#include <functional>

namespace tilestep {

/// From now on, a signal that asks the process to end does so only once no output is half written. Before that, on a
/// thread of its own, it calls the `beforeExit` that was given most recently.
void endCleanlyOnSignals(std::function<void()> beforeExit = {});

/// While it lives, such a signal only asks the work to stop. The signal takes effect when this is destroyed, or if it
/// comes again.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Q_DISABLE_COPY_MOVE(Interruption)

    [[nodiscard]] bool isAsked() const { return m_isAsked; }

private:
    std::atomic<bool> m_isAsked = false;
    QSemaphore m_done;
};

} // namespace tilestep
