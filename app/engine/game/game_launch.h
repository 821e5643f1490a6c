#pragma once

#include "game_choice.h"
#include "scratch_folder.h"

#include <tilestep/world/level.h>

namespace tilestep {

/// All that is needed to start one more process of a game.
struct GameLaunch {
    /// Unpacks the adapter, and does whatever else must be done once. That may take long.
    [[nodiscard]] static Result<GameLaunch> prepare(const GameChoice& choice, const Level& level, const Rules& rules,
                                                    const KeepGoing& keepGoing);

    GameChoice choice;
    QStringList command;
    std::vector<std::string> actions;
    Object options;        ///< of each restart
    std::string levelJson; ///< for a process's first restart; empty if the game has no use for it
    std::shared_ptr<const ScratchFolder> scratch;
};

} // namespace tilestep
