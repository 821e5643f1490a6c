#pragma once

#include "canvas/edit_canvas.h"
#include "canvas/simulation_view.h"
#include "shell/project/world_page.h"

#include <QPointer>
#include <QSplitter>

class QStackedWidget;

namespace tilestep {

/// What the window is arranged for.
enum class WindowLayout : std::uint8_t { Design, Debug, Play };

/// One open level's tab: the canvas, the simulation, or the two side by side. A project's has a world view too, which
/// takes turns with the canvas.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    explicit Workspace(const Workbench& bench);

    [[nodiscard]] const Workbench& bench() const { return m_bench; }
    [[nodiscard]] LevelSession& session() const { return m_bench.session; }
    [[nodiscard]] Document& document() const { return m_bench.document(); }
    [[nodiscard]] EditCanvas& canvas() { return m_canvas; }
    /// In Design, the small one.
    [[nodiscard]] SimulationView& simulation()
    {
        return m_layout == WindowLayout::Design && m_smallSimulation ? *m_smallSimulation : m_simulation;
    }

    /// A second view of the simulation, for a dock, which becomes its owner.
    [[nodiscard]] SimulationView* createSmallSimulation();
    void arrange(WindowLayout layout);

    /// Of a project.
    [[nodiscard]] WorldView& world() const { return m_world->view(); }
    [[nodiscard]] bool showsWorld() const { return m_showsWorld; }
    /// Shows the world view, if there is one, or else the canvas, and gives that the keyboard.
    void showWorld(bool shown);

    /// The canvas, or the world view in its place.
    [[nodiscard]] MapView& editingView() { return m_showsWorld ? static_cast<MapView&>(world()) : m_canvas; }
    /// The view that zooming is about: the simulation while it has the keyboard, and otherwise the other.
    [[nodiscard]] MapView& activeView() { return simulation().hasFocus() ? simulation() : editingView(); }

signals:
    void viewSwitched();

    /// The canvas or the world view is asked for, which Play does not show.
    void editingWanted();

private:
    Workbench m_bench;
    EditCanvas m_canvas;
    SimulationView m_simulation;
    QPointer<SimulationView> m_smallSimulation;
    WindowLayout m_layout = WindowLayout::Debug;
    QStackedWidget* m_pages = nullptr;
    WorldPage* m_world = nullptr;
    bool m_showsWorld = false;
    QList<int> m_sizesInDebug;           ///< of the two sides, while one is hidden
    QList<int> m_otherSizes{7000, 3000}; ///< of the two sides, with the page that is not shown
};

} // namespace tilestep
