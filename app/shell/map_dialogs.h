#pragma once

#include "document/edit_context.h"

class QWidget;

namespace tilestep {

/// Asks for the size of a new level. Absent if the user cancels.
[[nodiscard]] std::optional<Level> askForNewLevel(QWidget* parent, const Rules& rules);

/// Asks for a size and an anchor, and resizes the level.
void askToResize(QWidget* parent, Document& document);

/// Asks for two ids, and replaces one with the other everywhere.
void askToReplaceId(QWidget* parent, EditContext& context);

} // namespace tilestep
