#pragma once

#include "document/document.h"
#include "document/progress.h"

#include <QString>

#include <functional>

namespace tilestep {

/// Runs `work` on another thread and waits for it. If that takes more than a moment, a dialog shows its progress and
/// offers to cancel. Returns false if it was cancelled. The window goes on painting meanwhile, so `work` must write
/// only to things of its own.
bool runLongWork(const QString& text, const std::function<void(Progress&)>& work, bool cancellable = true);

/// As Document::edit(), for a change that reads the whole map. If it is cancelled, the level stays as it was.
void editAtLength(Document& document, const QString& text, const std::function<void(Level&)>& change);

} // namespace tilestep
