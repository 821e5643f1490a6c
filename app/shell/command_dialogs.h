#pragma once

#include "shell/action_registry.h"

namespace tilestep {

/// Finds a command by words from its name, and runs it.
void searchCommands(QWidget* parent, const ActionRegistry& actions);

/// Lists every command, and lets the user change its shortcut.
void editShortcuts(QWidget* parent, ActionRegistry& actions);

} // namespace tilestep
