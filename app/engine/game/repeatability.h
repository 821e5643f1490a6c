#pragma once

#include "game_process.h"

// Rewinding a game is restarting it and giving it the same keys again, so much depends on whether it then does the
// same.

namespace tilestep {

enum class Repeatability : std::uint8_t {
    Exact,
    OnlyWhenFresh, ///< a restart keeps something of the run before
    None,
};

/// The frames of one run of `process`, from frame 0, under inputs that are always the same.
[[nodiscard]] Result<std::vector<GameFrame>> trialRun(GameProcess& process, int actions);

/// Where two runs first differ, such as "in frame 3, hero is at (1, 2) in one and at (1, 3) in the other". Empty if
/// they do not. `number` is that of their first frame.
[[nodiscard]] std::string firstDifference(std::span<const GameFrame> one, std::span<const GameFrame> other,
                                          int number = 0);

/// What to tell the user of a game that is not Exact.
[[nodiscard]] std::string noteOn(Repeatability repeatability, const std::string& difference);

} // namespace tilestep
