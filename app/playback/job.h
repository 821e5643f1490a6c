#pragma once

#include "document/progress.h"

#include <QException>
#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <functional>
#include <memory>
#include <optional>

namespace tilestep {

/// Waits for work on another thread. What that threw, such as std::bad_alloc, is thrown here as it was.
template <typename T>
T resultOf(QFuture<T> future)
{
    try {
        future.waitForFinished();
    } catch (const QUnhandledException& wrapped) {
        std::rethrow_exception(wrapped.exception());
    }
    if constexpr (!std::is_void_v<T>)
        return future.takeResult();
}

/// At most one piece of background work, whose result arrives on the thread that started it. Starting another cancels
/// the one before and drops its result. The work must own all that it reads.
template <typename T>
class Job {
public:
    Job() = default;
    explicit Job(QThreadPool& pool) : m_pool(&pool) {}
    ~Job() { cancel(); }
    Q_DISABLE_COPY_MOVE(Job)

    /// If the work throws, `failed` is called in place of `done`, and the exception goes on from deliver().
    void start(std::function<T(KeepGoing)> work, std::function<void(T)> done, std::function<void()> failed = {})
    {
        cancel();
        m_progress = {};
        m_done = std::move(done);
        m_failed = std::move(failed);
        m_watcher = std::make_unique<QFutureWatcher<T>>();
        QObject::connect(m_watcher.get(), &QFutureWatcherBase::finished, m_watcher.get(), [this] { deliver(); });
        m_watcher->setFuture(QtConcurrent::run(m_pool, std::move(work), m_progress.keepGoing()));
    }

    [[nodiscard]] bool isRunning() const { return m_watcher != nullptr; }

    /// Of the latest work, from 0 to 1.
    [[nodiscard]] double progress() const { return m_progress.fraction(); }

    void cancel()
    {
        m_progress.cancel();
        if (const auto watcher = std::move(m_watcher))
            watcher->cancel(); // so that it never starts, if it has not yet
    }

    /// Asks the work to stop. As much as it has done is delivered when it does.
    void cutShort() { m_progress.cancel(); }

    /// Waits for the work, and delivers its result now.
    void deliver()
    {
        const QFuture<T> future = m_watcher->future();
        m_watcher->disconnect();
        m_watcher.release()->deleteLater();
        const auto done = std::exchange(m_done, {});
        const auto failed = std::exchange(m_failed, {});
        std::optional<T> result;
        try {
            result.emplace(resultOf(future));
        } catch (...) {
            if (failed)
                failed();
            throw;
        }
        done(std::move(*result));
    }

private:
    QThreadPool* m_pool = QThreadPool::globalInstance();
    Progress m_progress;
    std::function<void(T)> m_done;
    std::function<void()> m_failed;
    std::unique_ptr<QFutureWatcher<T>> m_watcher;
};

} // namespace tilestep
