#pragma once

#include <atomic>
#include <barrier>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace tilestep {

/// Threads that share out numbered tasks. They live as long as the crew, so whatever a thread keeps for itself, such as
/// an outside engine's process, is set up once.
class Crew {
public:
    /// The calling thread is one of `size`.
    explicit Crew(int size) : m_gate(size)
    {
        for (int member = 1; member < size; ++member) {
            m_threads.emplace_back([this] {
                for (m_gate.arrive_and_wait(); m_task; m_gate.arrive_and_wait())
                    work();
            });
        }
    }

    ~Crew()
    {
        m_task = nullptr;
        m_gate.arrive_and_wait();
    }

    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;

    /// Calls `task` with each number below `count`, and returns when all are done. What a task throws is thrown here.
    void run(std::size_t count, const std::function<void(std::size_t)>& task)
    {
        m_task = &task;
        m_count = count;
        m_next = 0;
        m_gate.arrive_and_wait();
        work();
        if (m_failure)
            std::rethrow_exception(std::exchange(m_failure, nullptr));
    }

private:
    void work()
    {
        try {
            for (std::size_t index = m_next++; index < m_count; index = m_next++)
                (*m_task)(index);
        } catch (...) {
            const std::scoped_lock lock(m_failing);
            m_failure = std::current_exception();
            m_next = m_count;
        }
        m_gate.arrive_and_wait();
    }

    std::barrier<> m_gate;
    const std::function<void(std::size_t)>* m_task = nullptr;
    std::size_t m_count = 0;
    std::atomic<std::size_t> m_next = 0;
    std::mutex m_failing;
    std::exception_ptr m_failure;
    std::vector<std::jthread> m_threads;
};

} // namespace tilestep
