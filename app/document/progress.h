#pragma once

#include <tilestep/analysis/keep_going.h>

#include <atomic>
#include <functional>
#include <memory>
#include <optional>

namespace tilestep {

/// The waiting end of a KeepGoing, for work on another thread. Copies are of the same work.
class Progress {
public:
    [[nodiscard]] KeepGoing keepGoing() const
    {
        return [shared = m_shared](double done) {
            if (done > 0)
                shared->fraction.store(done, std::memory_order_relaxed);
            return !shared->cancelled.load(std::memory_order_relaxed);
        };
    }

    [[nodiscard]] double fraction() const { return m_shared->fraction; }
    [[nodiscard]] bool cancelled() const { return m_shared->cancelled; }
    void cancel() { m_shared->cancelled = true; }

private:
    struct Flags {
        std::atomic<double> fraction = 0;
        std::atomic<bool> cancelled = false;
    };
    std::shared_ptr<Flags> m_shared = std::make_shared<Flags>();
};

/// Runs some work, perhaps on another thread, and returns false if it was cancelled. Cancelled work may go on for a
/// while, so it must own all that it uses.
using WaitFor = std::function<bool(std::function<void(const KeepGoing&)>)>;

/// Runs the work on this thread.
inline bool waitInPlace(const std::function<void(const KeepGoing&)>& work)
{
    work(always);
    return true;
}

/// What `work` returns, or nothing if it was cancelled.
template <typename Work>
[[nodiscard]] auto outcomeOf(Work work, const WaitFor& waitFor)
{
    using Outcome = std::optional<std::invoke_result_t<Work&, const KeepGoing&>>;
    const auto outcome = std::make_shared<Outcome>();
    auto keepOutcome = [outcome, work = std::move(work)](const KeepGoing& keepGoing) mutable {
        *outcome = work(keepGoing);
    };
    return waitFor(std::move(keepOutcome)) ? std::move(*outcome) : Outcome();
}

} // namespace tilestep
