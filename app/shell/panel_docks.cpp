#include "panel_docks.h"

#include "canvas/minimap.h"
#include "panels/panels.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QStackedWidget>
#include <QUndoView>

namespace tilestep {

PanelDocks::PanelDocks(QMainWindow& window) : m_window(window)
{
    const auto addDock = [this](const QString& id, const QString& title, std::function<QWidget*(Workspace&)> create) {
        auto* added = new QDockWidget(title, &m_window);
        added->setObjectName(id);
        added->setWidget(new QStackedWidget);
        m_slots.push_back({added, std::move(create)});
    };
    const auto addPanel = [&](const QString& id, const QString& title, PanelFactory create) {
        addDock(id, title, [create](Workspace& workspace) { return create(workspace.bench()); });
    };
    addPanel("palette", tr("Palette"), kPalettePanel);
    addPanel("sheets", tr("Sheets"), kSheetsPanel);
    addPanel("stamps", tr("Stamps"), kStampsPanel);
    addDock("simulation", tr("Simulation"), [](Workspace& workspace) { return workspace.createSmallSimulation(); });
    addPanel("layers", tr("Layers"), kLayersPanel);
    addPanel("tile_rules", tr("Tile Rules"), kTileRulesPanel);
    addPanel("entities", tr("Entities"), kEntitiesPanel);
    addDock("minimap", tr("Map"),
            [](Workspace& workspace) { return new Minimap(workspace.bench(), workspace.canvas()); });
    addPanel("properties", tr("Properties"), kPropertiesPanel);
    addPanel("inspector", tr("Inspector"), kInspectorPanel);
    addDock("history", tr("History"), [](Workspace& workspace) {
        auto* history = new QUndoView(&workspace.document().undoStack());
        history->setAccessibleName(tr("History"));
        history->setEmptyLabel(tr("As opened"));
        return history;
    });
    addPanel("why", tr("Why"), kWhyPanel);
    addPanel("touches", tr("Touches"), kTouchesPanel);
    addPanel("breakpoints", tr("Breakpoints"), kBreakpointsPanel);
    addPanel("compare", tr("Compare"), kComparePanel);
    addPanel("timeline", tr("Timeline"), kTimelinePanel);
    addPanel("problems", tr("Problems"), kProblemsPanel);
    addPanel("hunt", tr("Hunt"), kHuntPanel);
    addPanel("reach", tr("Reach"), kReachPanel);
    addPanel("tests", tr("Tests"), kTestsPanel);

    m_window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    m_window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    m_window.setDockNestingEnabled(true);
    arrange(WindowLayout::Debug);
}

void PanelDocks::addGroup(const QStringList& shown, const QStringList& hidden)
{
    for (const QString& id : shown + hidden) {
        if (id != shown.value(0, hidden.value(0)))
            m_window.tabifyDockWidget(dock(shown.value(0, hidden.value(0))), dock(id));
        dock(id)->setVisible(shown.contains(id));
    }
    if (!shown.empty())
        dock(shown.first())->raise();
}

void PanelDocks::place(const QString& id, Qt::DockWidgetArea area)
{
    m_window.addDockWidget(area, dock(id));
    dock(id)->show();
}

void PanelDocks::arrange(WindowLayout layout)
{
    m_layout = layout;
    for (QDockWidget* each : docks()) {
        each->setFloating(false);
        m_window.removeDockWidget(each);
    }
    if (layout == WindowLayout::Design)
        arrangeForDesign();
    else if (layout == WindowLayout::Debug)
        arrangeForDebugging();
    dock("tests")->setVisible(showsTests());
}

/// One column beside the canvas: the simulation and the layers, over all that is chosen from.
void PanelDocks::arrangeForDesign()
{
    place("timeline", Qt::BottomDockWidgetArea);
    addGroup({}, {"timeline", "hunt", "reach"});
    for (const char* id : {"simulation", "palette", "layers"})
        place(id, Qt::RightDockWidgetArea);
    m_window.splitDockWidget(dock("simulation"), dock("layers"), Qt::Horizontal);
    addGroup({"layers"}, {"minimap", "history"});
    addGroup({"palette", "sheets", "entities", "properties"},
             {"stamps", "problems", "tests", "inspector", "why", "touches", "breakpoints", "compare"});
    // A column of its own, since rules are made with Sheets in view.
    m_window.addDockWidget(Qt::LeftDockWidgetArea, dock("tile_rules"));
    dock("tile_rules")->hide();
    const int column = std::max(m_window.width() / 4, 400);
    m_window.resizeDocks({dock("palette")}, {column}, Qt::Horizontal);
    m_window.resizeDocks({dock("simulation"), dock("layers")}, {column * 11 / 20, column * 9 / 20 - 6}, Qt::Horizontal);
    m_window.resizeDocks({dock("simulation"), dock("palette")},
                         {m_window.height() * 3 / 10, m_window.height() * 6 / 10}, Qt::Vertical);
}

void PanelDocks::arrangeForDebugging()
{
    for (const char* id : {"palette", "layers"})
        place(id, Qt::LeftDockWidgetArea);
    for (const char* id : {"inspector", "why"})
        place(id, Qt::RightDockWidgetArea);
    place("timeline", Qt::BottomDockWidgetArea);
    addGroup({"palette", "sheets"}, {"stamps"});
    addGroup({"layers", "entities"}, {"minimap", "simulation"});
    addGroup({"inspector", "properties"}, {"history"});
    addGroup({"why", "breakpoints", "compare"}, {"touches", "tile_rules"});
    addGroup({"timeline", "problems", "hunt", "reach"}, {"tests"});
    m_window.resizeDocks({dock("palette"), dock("why")}, {230, 320}, Qt::Horizontal);
    m_window.resizeDocks(
        {dock("palette"), dock("layers"), dock("inspector"), dock("why"), dock("timeline")},
        {m_window.height() / 2, m_window.height() / 3, m_window.height() * 2 / 5, m_window.height() * 2 / 5, 190},
        Qt::Vertical);
}

void PanelDocks::showTall(const QString& id)
{
    dock(id)->show();
    dock(id)->raise();
    m_window.resizeDocks({dock(id)}, {m_window.height() * 4 / 5}, Qt::Vertical);
    m_window.resizeDocks({dock(id)}, {std::max(dock(id)->width(), 310)}, Qt::Horizontal);
}

void PanelDocks::showBehind(const QString& id)
{
    const QList<QDockWidget*> others = docks();
    QList<QDockWidget*> inFront;
    std::ranges::copy_if(others, std::back_inserter(inFront),
                         [](const QDockWidget* other) { return !other->visibleRegion().isEmpty(); });
    if (!dock(id)->isHidden())
        return;
    dock(id)->show();
    std::ranges::for_each(inFront, &QWidget::raise);
}

void PanelDocks::addPanelsFor(Workspace& workspace)
{
    for (const Slot& slot : m_slots) {
        QWidget* panel = slot.create(workspace);
        static_cast<QStackedWidget*>(slot.dock->widget())->addWidget(panel);
        m_panels[&workspace] << panel;
    }
}

void PanelDocks::removePanelsFor(const Workspace& workspace)
{
    qDeleteAll(m_panels.take(&workspace));
}

void PanelDocks::showPanelsFor(const Workspace& workspace)
{
    for (QWidget* panel : m_panels.value(&workspace))
        static_cast<QStackedWidget*>(panel->parentWidget())->setCurrentWidget(panel);
    // A level alone has no tests.
    if (const bool isProject = workspace.document().project() != nullptr;
        std::exchange(m_showsProject, isProject) != isProject || !isProject)
        showsTests() ? showBehind("tests") : dock("tests")->hide();
}

QList<QDockWidget*> PanelDocks::docks() const
{
    QList<QDockWidget*> all;
    std::ranges::transform(m_slots, std::back_inserter(all), &Slot::dock);
    return all;
}

QDockWidget* PanelDocks::dock(const QString& id) const
{
    return std::ranges::find(m_slots, id, [](const Slot& slot) { return slot.dock->objectName(); })->dock;
}

} // namespace tilestep
