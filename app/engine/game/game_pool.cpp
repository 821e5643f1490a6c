#include "game_pool.h"

#include <QtConcurrentRun>

namespace tilestep {

GamePool::Worker GamePool::borrow(std::uint64_t id)
{
    const std::scoped_lock lock(m_mutex);
    const auto worth = [id](const Worker& worker) {
        const bool isOwn = worker.thread == std::this_thread::get_id();
        return isOwn || worker.reserved.hasExpired() ? 1 + (isOwn ? 1 : 0) + (worker.standsAt == id ? 2 : 0) : 0;
    };
    const auto best = std::ranges::max_element(m_idle, {}, worth);
    if (best == m_idle.end() || worth(*best) == 0)
        return {};
    Worker worker = std::move(*best);
    m_idle.erase(best);
    return worker;
}

void GamePool::giveBack(Worker worker, bool reserves)
{
    // A thread that gives up its run says nothing, so a reservation lapses.
    constexpr std::chrono::seconds kReservation(2);
    worker.thread = std::this_thread::get_id();
    worker.reserved = reserves ? QDeadlineTimer(kReservation) : QDeadlineTimer();
    const std::scoped_lock lock(m_mutex);
    if (!m_isClosed)
        m_idle.push_back(std::move(worker));
}

void GamePool::close()
{
    const std::scoped_lock lock(m_mutex);
    m_isClosed = true;
    const auto idle = std::make_shared<std::vector<Worker>>(std::exchange(m_idle, {}));
    std::ignore = QtConcurrent::run([idle] { idle->clear(); });
}

} // namespace tilestep
