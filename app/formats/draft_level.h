#pragma once

#include "formats/draft.h"

#include <QString>

namespace tilestep {

/// Decides what collides and who plays. `path` is that of the draft's file.
[[nodiscard]] Result<OpenedLevel> levelFromDraft(Result<Draft> draft, const QString& path, const ReadOptions& options);

} // namespace tilestep
