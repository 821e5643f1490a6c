#include "sorting.h"

#include <numeric>
#include <utility>
#include <vector>

namespace tilestep {

void sortByPlaces(std::size_t count, FunctionRef<bool(std::size_t, std::size_t)> isBefore,
                  FunctionRef<void(std::size_t, std::size_t)> swap)
{
    std::vector<std::size_t> order(count);
    std::vector<std::size_t> merged(count);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t run = 1; run < count; run *= 2) {
        const auto at = [&](std::size_t place) { return order.data() + std::min(place, count); };
        for (std::size_t first = 0; first < count; first += 2 * run)
            std::merge(at(first), at(first + run), at(first + run), at(first + 2 * run), &merged[first], isBefore);
        order.swap(merged);
    }
    // Each place takes what the order names, round one cycle of the permutation after another.
    for (std::size_t first = 0; first < count; ++first) {
        std::size_t place = first;
        for (; order[place] != first; place = std::exchange(order[place], place))
            swap(place, order[place]);
        order[place] = place;
    }
}

} // namespace tilestep
