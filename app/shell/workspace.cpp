#include "workspace.h"

#include <QStackedWidget>

namespace tilestep {

Workspace::Workspace(const Workbench& bench) : m_bench(bench), m_canvas(m_bench), m_simulation(m_bench)
{
    if (document().project()) {
        m_world = new WorldPage(m_bench);
        m_pages = new QStackedWidget;
        m_pages->addWidget(&m_canvas);
        m_pages->addWidget(m_world);
        addWidget(m_pages);
        connect(&world(), &WorldView::roomOpened, this, [this] { showWorld(false); });
        // What is chosen or pointed at in a panel is seen only on the canvas.
        connect(&bench.analysis, &LevelAnalysis::pointed, this, [this] {
            if (m_showsWorld)
                showWorld(false);
        });
        connect(&bench.settings, &EditorSettings::changed, this, [this, tool = bench.settings.values().tool]() mutable {
            if (std::exchange(tool, m_bench.settings.values().tool) != tool && m_showsWorld && isVisible())
                showWorld(false);
        });
    } else {
        addWidget(&m_canvas);
    }
    addWidget(&m_simulation);
    const QList kCanvasSizes{5500, 4500};
    setSizes(kCanvasSizes);
    setFocusProxy(&m_canvas);
    connect(&m_simulation, &SimulationView::gameLeft, this, &Workspace::editingWanted);
    if (m_world) {
        showWorld(true);
        m_otherSizes = kCanvasSizes;
    }
}

SimulationView* Workspace::createSmallSimulation()
{
    m_smallSimulation = new SimulationView(m_bench);
    connect(m_smallSimulation, &MapView::viewportChanged, this, &Workspace::viewSwitched);
    return m_smallSimulation;
}

void Workspace::arrange(WindowLayout layout)
{
    if (m_layout == WindowLayout::Debug && layout != m_layout)
        m_sizesInDebug = sizes();
    widget(0)->setHidden(layout == WindowLayout::Play);
    m_simulation.setHidden(layout == WindowLayout::Design);
    m_simulation.showAsGame(layout == WindowLayout::Play);
    if (std::exchange(m_layout, layout) != layout && layout == WindowLayout::Debug)
        setSizes(m_sizesInDebug.contains(0) ? QList{1, 1} : m_sizesInDebug);
    setFocusProxy(layout == WindowLayout::Play ? &m_simulation : &editingView());
}

void Workspace::showWorld(bool shown)
{
    if (m_layout == WindowLayout::Play)
        emit editingWanted();
    if (m_world && std::exchange(m_showsWorld, shown) != shown) {
        m_pages->setCurrentIndex(shown ? 1 : 0);
        if (m_layout == WindowLayout::Debug)
            setSizes(std::exchange(m_otherSizes, sizes()));
        else
            std::swap(m_otherSizes, m_sizesInDebug);
        setFocusProxy(&editingView());
    }
    editingView().setFocus();
    emit viewSwitched();
}

} // namespace tilestep
