#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

#include <functional>
#include <memory>
#include <stop_token>

namespace tilestep {

/// At most one piece of background work, whose result arrives on the thread that started it. Starting another cancels
/// the one before and drops its result. The work must own all that it reads.
template <typename T>
class Job {
public:
    Job() = default;
    explicit Job(QThreadPool& pool) : m_pool(&pool) {}
    ~Job() { cancel(); }
    Q_DISABLE_COPY_MOVE(Job)

    void start(std::function<T(std::stop_token)> work, std::function<void(T)> done)
    {
        cancel();
        m_stop = {};
        m_done = std::move(done);
        m_watcher = std::make_unique<QFutureWatcher<T>>();
        QObject::connect(m_watcher.get(), &QFutureWatcherBase::finished, m_watcher.get(), [this] { deliver(); });
        m_watcher->setFuture(QtConcurrent::run(m_pool, std::move(work), m_stop.get_token()));
    }

    [[nodiscard]] bool isRunning() const { return m_watcher != nullptr; }

    void cancel()
    {
        m_stop.request_stop();
        m_watcher.reset();
    }

    /// Asks the work to stop. As much as it has done is delivered when it does.
    void cutShort() { m_stop.request_stop(); }

    /// Waits for the work, and delivers its result now.
    void deliver()
    {
        T result = m_watcher->future().takeResult();
        m_watcher->disconnect();
        m_watcher.release()->deleteLater();
        std::exchange(m_done, {})(std::move(result));
    }

private:
    QThreadPool* m_pool = QThreadPool::globalInstance();
    std::stop_source m_stop;
    std::function<void(T)> m_done;
    std::unique_ptr<QFutureWatcher<T>> m_watcher;
};

} // namespace tilestep
