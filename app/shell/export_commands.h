#pragma once

#include "shell/menus.h"

// Writing the open level or project in the form that a game loads. The file and format last chosen are remembered for
// each level file, from one run of the program to the next. A failure is shown in a dialog.

namespace tilestep {

void addExportActions(const Shell& shell, QMenu* menu);

/// Call after each save, with the file that the level had before, if any. It exports again if that is switched on and
/// the level has been exported before. Under another name it is another level, which has to be told where to.
void exportAfterSave(Workspace& workspace, const QString& earlierPath);

} // namespace tilestep
