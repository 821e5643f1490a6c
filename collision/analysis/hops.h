#pragma once

#include "keep_going.h"

#include <tilestep/analysis/quest.h>

namespace tilestep {

/// `way`, less each press of jump without which the same other keys still get there, at most half a second later.
/// It must meet the quest's target, and so does the result, in its last frame. `keepGoing` may end the work early.
[[nodiscard]] InputTrack withoutNeedlessHops(const Quest& quest, const State& start, InputTrack way,
                                             const KeepGoing& keepGoing);

} // namespace tilestep
