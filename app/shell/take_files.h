#pragma once

#include "shell/workspace.h"

// Keeping and sharing the current take. Each asks for its file, and shows a failure in a dialog.

namespace tilestep {

/// Adds a replay as a take. With no `path` it asks for one.
void openReplay(Workspace& workspace, QString path = {});

/// With `asTest`, the replay also expects the followed entity and every player to end where they do now.
void saveTake(Workspace& workspace, bool asTest);

/// What the simulation view shows, as PNG or SVG.
void exportShownFrame(Workspace& workspace);

/// The loop, or the whole take if there is none, as an animated GIF.
void exportTakeAsGif(Workspace& workspace);

} // namespace tilestep
