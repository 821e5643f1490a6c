#pragma once

#include <tilestep/analysis/keep_going.h>

#include <functional>
#include <stop_token>

namespace tilestep {

/// Calls `work` once on each of `count` new threads, or with 0 on one for each core, and waits for them all. Meanwhile
/// it asks `keepGoing` about fifty times a second, and requests a stop if that says no. What `work` throws stops the
/// others too, and is thrown here. Returns false if it was stopped.
///
/// The calling thread takes no share. Its scratch memory lies among the data that it prepared for everyone to read,
/// so each of its writes would take a cache line from the rest.
bool runOnThreads(int count, const std::function<void(const std::stop_token&)>& work, const KeepGoing& keepGoing);

} // namespace tilestep
