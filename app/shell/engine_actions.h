#pragma once

#include "engine/engine.h"
#include "shell/menus.h"

namespace tilestep {

/// Has `engine` load the level, behind a dialog that can cancel it, and then runs the takes on it.
Result<> startEngine(const Workbench& bench, const std::shared_ptr<Engine>& engine);

/// The commands that put the current level on the user's engine and take it off, and the word that it has failed.
void addEngineActions(const Shell& shell, QMenu* menu);

} // namespace tilestep
