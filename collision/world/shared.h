#pragma once

#include <atomic>
#include <concepts>
#include <memory>

namespace tilestep {

/// A copy-on-write value. Copies cost a reference count, and may be read on other threads while this one is edited.
template <typename T>
class Shared {
public:
    Shared() : m_value(std::make_shared<T>()) {}
    Shared(T value) : m_value(std::make_shared<T>(std::move(value))) {}

    // Without moves, a Shared is never null.
    Shared(const Shared&) = default;
    Shared& operator=(const Shared&) = default;
    ~Shared() = default;

    const T& operator*() const { return *m_value; }
    const T* operator->() const { return m_value.get(); }

    [[nodiscard]] bool isSole() const { return m_value.use_count() == 1; }

    /// The value to write to, copied first if anything else shares it. Valid until this object is next copied.
    T& edit()
    {
        if (!isSole())
            m_value = std::make_shared<T>(*m_value);
            // Another thread may have let go only just now: its reads must come before our writes.
#ifdef __SANITIZE_THREAD__
        std::shared_ptr(m_value).reset(); // the sanitizer knows no fences, and a count that goes down orders as well
#else
        std::atomic_thread_fence(std::memory_order_acquire);
#endif
        return *m_value;
    }

    friend bool operator==(const Shared& a, const Shared& b)
    {
        return a.m_value == b.m_value || *a == *b;
    }

private:
    std::shared_ptr<T> m_value;
};

} // namespace tilestep
