#pragma once

#include "command.h"

// The table of commands in each form in which it is read. None is written by hand, so none can fall behind.

namespace tilestep {

/// What --help prints.
[[nodiscard]] QString helpText(const Command& command);

[[nodiscard]] QString manPage();

[[nodiscard]] QString bashCompletion();
[[nodiscard]] QString zshCompletion();
[[nodiscard]] QString fishCompletion();

} // namespace tilestep
