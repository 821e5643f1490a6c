#pragma once

#include "canvas/workbench.h"

class QWidget;

// The dockable panels. Each is made for one open level, and is known to the rest of the program only as a widget.

namespace tilestep {

using PanelFactory = QWidget* (*)(const Workbench&);

template <typename Panel>
constexpr PanelFactory kFactoryOf = [](const Workbench& bench) -> QWidget* { return new Panel(bench); };

extern const PanelFactory kPalettePanel;
extern const PanelFactory kSheetsPanel;
extern const PanelFactory kStampsPanel;
extern const PanelFactory kLayersPanel;
extern const PanelFactory kTileRulesPanel;
extern const PanelFactory kEntitiesPanel;
extern const PanelFactory kPropertiesPanel;
extern const PanelFactory kInspectorPanel;
extern const PanelFactory kWhyPanel;
extern const PanelFactory kTouchesPanel;
extern const PanelFactory kBreakpointsPanel;
extern const PanelFactory kComparePanel;
extern const PanelFactory kTimelinePanel;
extern const PanelFactory kProblemsPanel;
extern const PanelFactory kHuntPanel;
extern const PanelFactory kReachPanel;
extern const PanelFactory kTestsPanel;

} // namespace tilestep
