#pragma once

#include <QtGlobal>

#include <array>
#include <cstdint>
#include <functional>
#include <unordered_map>

namespace tilestep {

/// Remembers what `work` gives for each value of a grid. Asking again is nearly always one look in a table.
template <typename T>
class ValueMemo {
public:
    explicit ValueMemo(std::function<T(std::int32_t)> work) : m_work(std::move(work))
    {
        // Each slot starts with a value that belongs in another.
        for (std::size_t slot = 0; slot < kSlots; ++slot)
            m_recent[slot].value = static_cast<std::int32_t>(slot ^ 1U);
    }

    T operator()(std::int32_t value)
    {
        // An art cell's flips are its top bits.
        const auto bits = static_cast<std::uint32_t>(value);
        Entry& entry = m_recent[(bits ^ bits >> 22) % kSlots];
        if (entry.value != value) [[unlikely]]
            entry = {value, recall(value)};
        return entry.result;
    }

private:
    static constexpr std::size_t kSlots = 1024;

    struct Entry {
        std::int32_t value;
        T result;
    };

    Q_NEVER_INLINE T recall(std::int32_t value)
    {
        const auto [known, isNew] = m_known.try_emplace(value);
        return isNew ? known->second = m_work(value) : known->second;
    }

    std::array<Entry, kSlots> m_recent{};
    std::unordered_map<std::int32_t, T> m_known;
    std::function<T(std::int32_t)> m_work;
};

} // namespace tilestep
