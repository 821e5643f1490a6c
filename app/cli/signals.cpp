#include "signals.h"

#include "formats/file_changes.h"

#include <csignal>
#include <mutex>
#include <thread>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#include <unistd.h>
#endif

namespace tilestep {

#ifdef Q_OS_UNIX
namespace {

/// A handler may do next to nothing, so it passes the signal's number through a pipe to a thread that waits for it.
class SignalWatcher {
public:
    SignalWatcher()
    {
        if (pipe(ends.data()) != 0)
            return;
        for (const int end : ends)
            fcntl(end, F_SETFD, FD_CLOEXEC);
        std::thread(&SignalWatcher::wait, this).detach();

        // A second signal of the same kind does not wait.
        struct sigaction action {};
        action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
        action.sa_handler = [](int number) { std::ignore = write(ends[1], &number, sizeof number); };
        for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU}) {
            // Under nohup, or in a script's background, some are ignored on purpose.
            if (struct sigaction before{}; sigaction(number, nullptr, &before) == 0 && before.sa_handler == SIG_DFL)
                sigaction(number, &action, nullptr);
        }
    }

    void setBeforeExit(std::function<void()> call)
    {
        const std::scoped_lock lock(m_mutex);
        m_beforeExit = std::move(call);
    }

private:
    void wait()
    {
        int number = 0;
        if (read(ends[0], &number, sizeof number) != sizeof number)
            return;
        const std::scoped_lock lock(m_mutex);
        if (m_beforeExit)
            m_beforeExit();
        FileChanges::stopAll();
        std::ignore = std::raise(number);
    }

    static inline std::array<int, 2> ends{};
    std::mutex m_mutex;
    std::function<void()> m_beforeExit;
};

} // namespace

void endCleanlyOnSignals(std::function<void()> beforeExit)
{
    static auto* const watcher = new SignalWatcher; // its thread outlives main()
    watcher->setBeforeExit(std::move(beforeExit));
}
#else
void endCleanlyOnSignals(std::function<void()> /*beforeExit*/) {}
#endif

Interruption::Interruption()
{
    endCleanlyOnSignals([this] {
        constexpr int kMostMilliseconds = 10'000; // in case the work is stuck
        m_isAsked = true;
        m_done.tryAcquire(1, kMostMilliseconds);
    });
}

Interruption::~Interruption()
{
    m_done.release();
    endCleanlyOnSignals();
}

} // namespace tilestep
