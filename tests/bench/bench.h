#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <string>
#include <string_view>

// A benchmark times our work and a peer's in the same process, so that the ratio holds on other machines too.

namespace tilestep::bench {

/// Makes `run` part of the program. It returns false if the work that it timed came out wrong.
bool add(std::string name, std::function<bool()> run);

/// Our cost for some work, such as its time or memory, beside a peer's.
struct Figure {
    std::string work;
    std::string_view unit;
    double ours = 0;
    std::string_view peer;
    double theirs = 0;
    double target = 0; ///< the least that `theirs / ours` should be; 0 if there is none
};

/// Prints one row, and whether it meets its target.
void report(const Figure& figure);

/// Prints a line of text among the rows.
void remark(const std::string& text);

template <typename Work>
double milliseconds(Work&& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The best of a few tries, which leaves out the time that other processes took.
template <typename Work>
double bestMilliseconds(Work&& work, int tries = 3)
{
    double best = milliseconds(work);
    while (--tries > 0)
        best = std::min(best, milliseconds(work));
    return best;
}

} // namespace tilestep::bench
