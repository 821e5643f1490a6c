#pragma once

#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/keep_going.h>

namespace tilestep {

/// Simplifies a finding's inputs, with it still coming about from the same cause, until they are minimal. It ends
/// short of that if it is stopped, or after 100 million steps of an entity or 60,000 ticks of a game.
[[nodiscard]] HuntFinding shrink(const Simulation& simulation, const State& start, HuntFinding hunted,
                                 const KeepGoing& keepGoing = always, const DetectorOptions& judging = {});

} // namespace tilestep
