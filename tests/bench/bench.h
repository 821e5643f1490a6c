#pragma once

#include <algorithm>
#include <chrono>

// Each benchmark prints its figures beside a peer from the same process, so that they can be judged on any machine.
// Each returns false if the work that it timed came out wrong.

namespace tilestep::bench {

bool seeking();
bool searching();

template <typename Work>
double milliseconds(Work work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The best of a few tries, which leaves out the time that other processes took.
template <typename Work>
double bestMilliseconds(Work work)
{
    return std::min({milliseconds(work), milliseconds(work), milliseconds(work)});
}

} // namespace tilestep::bench
