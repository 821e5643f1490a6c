#pragma once

#include "shell/workspace.h"

// Writing the open level in the form that a game loads. The file and format last chosen are remembered for each
// level file, from one run of the program to the next. A failure is shown in a dialog.

namespace tilestep {

/// Asks for a file and a format, and exports.
void exportAs(Workspace& workspace);

/// Exports as last time, or asks if there was no last time.
void exportAgain(Workspace& workspace);

/// Call after each save, with the file that the level had before, if any. It exports again if exportsOnSave() and the
/// level has been exported before. Under another name it is another level, which has to be told where to.
void exportAfterSave(Workspace& workspace, const QString& earlierPath);

[[nodiscard]] bool exportsOnSave();
void setExportsOnSave(bool on);

} // namespace tilestep
