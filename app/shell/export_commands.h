#pragma once

#include "shell/workspace.h"

// Writing the open level in the form that a game loads. The file and format last chosen are remembered for each
// level file, from one run of the program to the next. A failure is shown in a dialog.

namespace tilestep {

/// Asks for a file and a format, and exports.
void exportAs(Workspace& workspace);

/// Exports as last time, or asks if there was no last time.
void exportAgain(Workspace& workspace);

/// Call after each save: it exports again if exportsOnSave() and the level has been exported before.
void exportAfterSave(Workspace& workspace);

[[nodiscard]] bool exportsOnSave();
void setExportsOnSave(bool on);

} // namespace tilestep
