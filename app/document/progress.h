#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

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

/// Runs some work, perhaps on another thread, and returns false if it was cancelled. Cancelled work may go on for a
/// while, so it must own all that it uses.
using WaitFor = std::function<bool(std::function<void(Progress&)>)>;

/// Runs the work on this thread.
inline bool waitInPlace(const std::function<void(Progress&)>& work)
{
    Progress unseen;
    work(unseen);
    return true;
}

/// What `work` returns, or nothing if it was cancelled.
template <typename Work>
[[nodiscard]] auto outcomeOf(Work work, const WaitFor& waitFor)
{
    using Outcome = std::optional<std::invoke_result_t<Work&, Progress&>>;
    const auto outcome = std::make_shared<Outcome>();
    auto keepOutcome = [outcome, work = std::move(work)](Progress& progress) mutable { *outcome = work(progress); };
    return waitFor(std::move(keepOutcome)) ? std::move(*outcome) : Outcome();
}

} // namespace tilestep
