#pragma once

#include "document/edit_context.h"
#include "document/edits/turning.h"
#include "document/progress.h"

#include <QMimeData>

// Cut, copy and paste, as data that survives the way to another window or program.

namespace tilestep {

/// The selected cells of the current layer or, if there are none, the selected entities or shapes. Null if nothing is
/// selected, or if the work was cancelled.
[[nodiscard]] std::unique_ptr<QMimeData> copySelection(const EditContext& context,
                                                       const WaitFor& waitFor = waitInPlace);

/// A stamp of a level as the clipboard would hold it, by MIME type.
[[nodiscard]] std::map<QString, QByteArray> clippingOf(const Stamp& stamp, const Level& level);

/// Adds a copy of each entity, a tile to its right, and selects the copies. Past the limit, it adds none and says so.
/// The level first gets `types`, if they are given.
void addSelectedCopies(EditContext& context, const QString& text, const std::vector<Entity>& entities,
                       const EntityTypes* types = nullptr);

/// The same for collision shapes.
void addSelectedCopies(EditContext& context, const QString& text, const std::vector<CollisionShape>& shapes);

[[nodiscard]] std::vector<CollisionShape> selectedShapes(const EditContext& context);

void deleteSelectedEntities(EditContext& context);
void deleteSelectedShapes(EditContext& context);

/// Flips or rotates the selected shapes together, about their middle.
void turnSelectedShapes(EditContext& context, Flips flips);

/// Entities and shapes are added to the level, and cells become the stamp; the ids and sheets that those need come
/// along. Returns whether there is now a stamp to place.
bool paste(EditContext& context, const QMimeData& data, const WaitFor& waitFor = waitInPlace);

} // namespace tilestep
