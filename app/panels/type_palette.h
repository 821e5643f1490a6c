#pragma once

#include "canvas/workbench.h"

class QWidget;

namespace tilestep {

/// The level's types as pictures. A click takes one up to be placed, and shows it in Properties. It is hidden while the
/// level has none.
[[nodiscard]] QWidget* createTypePalette(const Workbench& bench);

// Each of these ends with a type in Properties, or with a notice that says why not.
void startBlankType(const Workbench& bench);
void startTypeFromSelection(const Workbench& bench);
/// With nothing selected, the type that was chosen last, or else the first.
void showTypeOfSelection(const Workbench& bench);

} // namespace tilestep
