#pragma once

#include "canvas/workbench.h"

class QWidget;

// The dockable panels. Each is made for one open level, and is known to the rest of the program only as a widget.

namespace tilestep {

[[nodiscard]] QWidget* createPalettePanel(const Workbench& bench);
[[nodiscard]] QWidget* createSheetsPanel(const Workbench& bench);
[[nodiscard]] QWidget* createLayersPanel(const Workbench& bench);
[[nodiscard]] QWidget* createEntitiesPanel(const Workbench& bench);
[[nodiscard]] QWidget* createPropertiesPanel(const Workbench& bench);
[[nodiscard]] QWidget* createInspectorPanel(const Workbench& bench);
[[nodiscard]] QWidget* createWhyPanel(const Workbench& bench);
[[nodiscard]] QWidget* createTouchesPanel(const Workbench& bench);
[[nodiscard]] QWidget* createBreakpointsPanel(const Workbench& bench);
[[nodiscard]] QWidget* createComparePanel(const Workbench& bench);
[[nodiscard]] QWidget* createTimelinePanel(const Workbench& bench);
[[nodiscard]] QWidget* createProblemsPanel(const Workbench& bench);
[[nodiscard]] QWidget* createHuntPanel(const Workbench& bench);
[[nodiscard]] QWidget* createReachPanel(const Workbench& bench);

} // namespace tilestep
