#pragma once

#include "command.h"

// The table of commands in each form in which it is read. None is written by hand, so none can fall behind.

namespace tilestep {

/// What --help prints.
[[nodiscard]] QString helpText(const Catalog& catalog, const Command& command);

[[nodiscard]] QString manPage(const Catalog& catalog);

[[nodiscard]] QString bashCompletion(const Catalog& catalog);
[[nodiscard]] QString zshCompletion(const Catalog& catalog);
[[nodiscard]] QString fishCompletion(const Catalog& catalog);

} // namespace tilestep
