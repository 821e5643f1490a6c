#pragma once

#include <functional>

namespace tilestep {

/// From now on, a signal that asks the process to end does so only once no output is half written. Before that, on a
/// thread of its own, it calls the `beforeExit` that was given most recently.
void endCleanlyOnSignals(std::function<void()> beforeExit = {});

} // namespace tilestep
