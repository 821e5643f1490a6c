#pragma once

#include "shell/menus.h"

namespace tilestep {

/// The commands that open a game's recording as a take, and report what it matches.
void addGameRecordingActions(const Shell& shell, QMenu* menu);

} // namespace tilestep
