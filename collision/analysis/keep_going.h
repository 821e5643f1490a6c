#pragma once

#include <functional>

namespace tilestep {

/// Told how much of some long work is done, from 0 to 1, or 0 if that is not known. Returns false to stop the work. The
/// library's functions call it on the calling thread, and take an empty one to mean always().
using KeepGoing = std::function<bool(double)>;

[[nodiscard]] constexpr bool always(double /*done*/)
{
    return true;
}

} // namespace tilestep
