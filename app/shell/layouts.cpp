#include "layouts.h"

#include "level_tabs.h"

#include <QApplication>
#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QMenuBar>
#include <QSettings>
#include <QStatusBar>
#include <QTabBar>
#include <QToolBar>

namespace tilestep {
namespace {

constexpr const char* kCurrentLayoutKey = "window/current_layout";

QString keyOfArrangement(WindowLayout layout)
{
    return layout == WindowLayout::Design ? "window/design_layout" : "window/layout";
}

/// Qt 6.4 shows each tab bar while it walks their list. That would lay the window out, which replaces the list.
void restoreArrangement(QMainWindow& window, const QByteArray& state)
{
    window.layout()->setEnabled(false);
    window.restoreState(state);
    window.layout()->setEnabled(true);
    window.layout()->invalidate();
}

} // namespace

Layouts::Layouts(QMainWindow& window, PanelDocks& docks, LevelTabs& tabs)
    : m_window(window), m_docks(docks), m_tabs(tabs)
{
    connect(&tabs, &LevelTabs::opened, this, &Layouts::follow);
}

void Layouts::follow(Workspace& workspace)
{
    const Workbench& bench = workspace.bench();
    workspace.arrange(m_current);
    connect(&workspace, &Workspace::editingWanted, this,
            [this] { choose(m_current == WindowLayout::Play ? m_beforePlay : m_current); });
    connect(&bench.context, &EditContext::subjectChosen, this, [this, bench] { showSubject(bench); });
    connect(&bench.queries, &TakeQueries::cellChosen, this, [this] {
        if (m_current != WindowLayout::Play)
            reveal("touches");
    });
    connect(&bench.analysis, &LevelAnalysis::findingShown, this, [this] {
        if (m_docks.dock("why")->isHidden())
            choose(WindowLayout::Debug);
        reveal("why");
    });
    connect(&bench.analysis, &LevelAnalysis::changed, this, [this, bench, had = false]() mutable {
        const auto& problems = bench.analysis.problems();
        if (problems && !std::exchange(had, !problems->empty()) && had && m_current != WindowLayout::Play)
            m_docks.showBehind("problems");
    });
}

void Layouts::showSubject(const Workbench& bench)
{
    using Kind = EditContext::Subject;
    const Kind subject = bench.context.subject();
    if (m_current == WindowLayout::Play)
        return;
    // Properties never covers the panel in which the choice is being made, nor those that are painted from.
    const QList<QDockWidget*> beside = m_window.tabifiedDockWidgets(m_docks.dock("properties"));
    const auto isInUse = [](const QDockWidget* dock) { return dock->isAncestorOf(QApplication::focusWidget()); };
    const bool isForPainting = subject == Kind::Sheet || subject == Kind::Tile || subject == Kind::Layer;
    if (subject == Kind::Type
        || (std::ranges::none_of(beside, isInUse) && !(isForPainting && beside.contains(m_docks.dock("sheets")))))
        m_docks.dock("properties")->raise();
    if (subject == Kind::Sheet)
        m_docks.dock("sheets")->raise();
}

void Layouts::start()
{
    m_current = QSettings().value(kCurrentLayoutKey) == "debug" ? WindowLayout::Debug : WindowLayout::Design;
    m_isStarted = true;
    arrange();
}

void Layouts::choose(WindowLayout layout)
{
    if (layout == m_current)
        return emit changed();
    save();
    if (layout == WindowLayout::Play)
        m_beforePlay = m_current;
    const bool wasSteering = m_tabs.current().simulation().hasFocus();
    m_current = layout;
    fillScreen(false);
    arrange();
    if (layout == WindowLayout::Play
        || (wasSteering && m_tabs.current().bench().playback.mode() != Playback::Mode::Paused))
        focusSimulation();
    else
        m_tabs.current().editingView().setFocus();
}

void Layouts::play()
{
    m_current == WindowLayout::Play ? fillScreen(!m_window.isFullScreen()) : choose(WindowLayout::Play);
    emit changed();
}

void Layouts::fillScreen(bool fills)
{
    if (fills != m_window.isFullScreen())
        m_window.setWindowState(m_window.windowState() ^ Qt::WindowFullScreen);
    m_window.menuBar()->setHidden(fills);
    m_window.statusBar()->setHidden(fills);
}

void Layouts::arrange()
{
    for (QToolBar* bar : m_window.findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
        bar->setHidden(m_current == WindowLayout::Play);
    // Tabs cost a line of the canvas, so Design has them only for several levels.
    m_tabs.setTabBarAutoHide(m_current != WindowLayout::Debug);
    m_docks.arrange(m_current);
    if (m_current != WindowLayout::Play)
        restoreArrangement(m_window, QSettings().value(keyOfArrangement(m_current)).toByteArray());
    for (Workspace* workspace : m_tabs.all())
        workspace->arrange(m_current);
    m_docks.showPanelsFor(m_tabs.current());
    emit changed();
}

void Layouts::reset()
{
    if (m_current != WindowLayout::Play)
        QSettings().remove(keyOfArrangement(m_current));
    arrange();
}

void Layouts::save() const
{
    if (!m_isStarted)
        return;
    if (m_current != WindowLayout::Play)
        QSettings().setValue(keyOfArrangement(m_current), m_window.saveState());
    const WindowLayout kept = m_current == WindowLayout::Play ? m_beforePlay : m_current;
    QSettings().setValue(kCurrentLayoutKey, kept == WindowLayout::Debug ? "debug" : "design");
}

void Layouts::reveal(const QString& id)
{
    if (m_current == WindowLayout::Play)
        choose(m_beforePlay);
    m_docks.dock(id)->show();
    m_docks.dock(id)->raise();
}

void Layouts::focusSimulation()
{
    if (m_current == WindowLayout::Design && m_tabs.current().simulation().visibleRegion().isEmpty())
        reveal("simulation");
    m_tabs.current().simulation().setFocus();
}

} // namespace tilestep

#include "moc_layouts.cpp"
