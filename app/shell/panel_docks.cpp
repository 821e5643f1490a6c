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
    resetLayout();
}

void PanelDocks::resetLayout()
{
    const auto addGroup = [this](Qt::DockWidgetArea area, const QStringList& ids) {
        for (const QString& id : ids) {
            dock(id)->setFloating(false);
            m_window.addDockWidget(area, dock(id));
            dock(id)->show();
            if (id != ids.first())
                m_window.tabifyDockWidget(dock(ids.first()), dock(id));
        }
        dock(ids.first())->raise();
    };
    addGroup(Qt::LeftDockWidgetArea, {"palette", "sheets"});
    addGroup(Qt::LeftDockWidgetArea, {"layers", "entities", "minimap"});
    addGroup(Qt::RightDockWidgetArea, {"inspector", "properties", "history"});
    addGroup(Qt::RightDockWidgetArea, {"why", "touches", "breakpoints", "compare", "tile_rules"});
    addGroup(Qt::BottomDockWidgetArea, {"timeline", "problems", "hunt", "reach", "tests"});
    dock("tests")->setVisible(m_showsProject);
    dock("tile_rules")->hide();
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
        dock("tests")->setVisible(isProject);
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
