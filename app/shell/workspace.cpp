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
    if (m_world) {
        showWorld(true);
        m_otherSizes = kCanvasSizes;
    }
}

void Workspace::showWorld(bool shown)
{
    if (m_world && std::exchange(m_showsWorld, shown) != shown) {
        m_pages->setCurrentIndex(shown ? 1 : 0);
        setSizes(std::exchange(m_otherSizes, sizes()));
        setFocusProxy(&editingView());
    }
    editingView().setFocus();
    emit viewSwitched();
}

} // namespace tilestep
