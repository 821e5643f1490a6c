#pragma once

#include "document/recovery.h"

#include <QMessageBox>

// The questions that are asked when a level and its file each hold work that the other lacks.

namespace tilestep {

/// Returns Open, Discard or Cancel. With `fileIsOpen`, it says that the copy will open as a level of its own.
[[nodiscard]] QMessageBox::StandardButton askToRecover(QWidget* parent, const Recoverable& lost, bool fileIsOpen);

enum class Overwrite : std::uint8_t { Yes, SaveElsewhere, Cancel };

/// Asks before saving over a file that has changed, or has gone, since the document came from it.
[[nodiscard]] Overwrite askToOverwrite(QWidget* parent, const Document& document);

/// Asks before a file that has changed takes the place of unsaved edits.
[[nodiscard]] bool askToReload(QWidget* parent, const Document& document);

} // namespace tilestep
