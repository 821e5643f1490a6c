#pragma once

#include <atomic>

namespace tilestep {

/// Shared between long work and the thread that shows it.
class Progress {
public:
    /// Called by the work. Returns false once it should give up.
    bool advance(double done, double total)
    {
        m_fraction.store(total > 0 ? done / total : 1, std::memory_order_relaxed);
        return !cancelled();
    }

    [[nodiscard]] double fraction() const { return m_fraction.load(std::memory_order_relaxed); }
    [[nodiscard]] bool cancelled() const { return m_cancelled.load(std::memory_order_relaxed); }
    void cancel() { m_cancelled = true; }

private:
    std::atomic<double> m_fraction = 0;
    std::atomic<bool> m_cancelled = false;
};

} // namespace tilestep
