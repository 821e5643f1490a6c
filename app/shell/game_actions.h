#pragma once

#include "engine/game/game_choice.h"
#include "shell/menus.h"

namespace tilestep {

/// Starts a game on the workspace's level, behind a dialog that can cancel it. Then it says what was guessed, and hands
/// the user the keys.
Result<> startGame(Workspace& workspace, GameChoice choice);

void addGameActions(const Shell& shell, QMenu* menu);

} // namespace tilestep
