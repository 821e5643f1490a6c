#pragma once

#include "shell/menus.h"

namespace tilestep {

/// The commands that put the current level on the user's engine and take it off, and the word that it has failed.
void addEngineActions(const Shell& shell, QMenu* menu);

} // namespace tilestep
