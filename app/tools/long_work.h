#pragma once

#include "document/edit_context.h"
#include "document/progress.h"

#include <QString>

#include <functional>

// Work that may take long runs on another thread while the window goes on painting. If it takes more than a moment, a
// dialog shows its progress and offers to cancel. Cancelling does not wait for it, so it must own all that it uses.
// What it throws, as when memory runs out, is thrown on the thread that waits.

namespace tilestep {

enum class Cancelling : std::uint8_t { Offered, Refused };

/// Waits in this way, with `text` in the dialog.
[[nodiscard]] WaitFor asLongWork(const QString& text, Cancelling cancelling = Cancelling::Offered);

/// What `work` returns, or nothing if it was cancelled.
template <typename Work>
[[nodiscard]] auto runLongWork(const QString& text, Work work, Cancelling cancelling = Cancelling::Offered)
{
    return outcomeOf(std::move(work), asLongWork(text, cancelling));
}

/// As Document::edit(), for a change that may read the whole map. Returns false if it was cancelled.
bool editWithProgress(Document& document, const QString& text, std::function<void(Level&)> change,
                      const QString& gesture = {});

/// Makes a level exactly `range`. What a project's `room` holds stays where it is in the world.
void reframeWithProgress(Document& document, int room, const QString& text, const CellRange& range);

/// As EditContext::paint(), for strokes that may cover the whole map.
void paintWithProgress(EditContext& context, const QString& text,
                       std::function<void(LayerPainter&, const KeepGoing&)> strokes);

/// Whether the window is waiting for long work or a dialog, either of which may be about to change a level.
[[nodiscard]] bool isWindowBusy();

} // namespace tilestep
