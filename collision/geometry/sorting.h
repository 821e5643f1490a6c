#pragma once

#include <tilestep/geometry/function_ref.h>

#include <algorithm>
#include <functional>

// The standard library's sorts take several kilobytes for each type and key. In a compact build these share one.

namespace tilestep {

/// Sorts `count` things, and keeps equal ones in their order.
void sortByPlaces(std::size_t count, FunctionRef<bool(std::size_t, std::size_t)> isBefore,
                  FunctionRef<void(std::size_t, std::size_t)> swap);

template <typename Items, typename Key = std::identity>
void stableSortBy(Items& items, Key key = {})
{
    if constexpr (kCompact)
        sortByPlaces(
            items.size(),
            [&](std::size_t a, std::size_t b) { return std::invoke(key, items[a]) < std::invoke(key, items[b]); },
            [&](std::size_t a, std::size_t b) { std::swap(items[a], items[b]); });
    else
        std::ranges::stable_sort(items, {}, key);
}

/// For items that are alike if their keys are equal.
template <typename Items, typename Key = std::identity>
void sortBy(Items& items, Key key = {})
{
    if constexpr (kCompact)
        stableSortBy(items, key);
    else
        std::ranges::sort(items, {}, key);
}

/// Puts the item that sorting would put at `place` there, with the lesser ones before it.
template <typename Items, typename Key = std::identity>
void partitionAt(Items& items, std::size_t place, Key key = {})
{
    if constexpr (kCompact)
        stableSortBy(items, key);
    else
        std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(place), {}, key);
}

} // namespace tilestep
