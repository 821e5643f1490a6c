#pragma once

#include <functional>

namespace tilestep {

/// Told how much of some long work is done, from 0 to 1, on the calling thread. Returns false to stop it.
using KeepGoing = std::function<bool(double)>;

} // namespace tilestep
