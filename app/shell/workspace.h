#pragma once

#include "canvas/edit_canvas.h"
#include "canvas/simulation_view.h"

#include <QSplitter>

namespace tilestep {

/// One open level's tab: the canvas and the simulation, side by side.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    explicit Workspace(const Workbench& bench) : m_bench(bench), m_canvas(m_bench), m_simulation(m_bench)
    {
        addWidget(&m_canvas);
        addWidget(&m_simulation);
        setSizes({5500, 4500});
        setFocusProxy(&m_canvas);
    }

    [[nodiscard]] const Workbench& bench() const { return m_bench; }
    [[nodiscard]] LevelSession& session() const { return m_bench.session; }
    [[nodiscard]] Document& document() const { return m_bench.document(); }
    [[nodiscard]] EditCanvas& canvas() { return m_canvas; }
    [[nodiscard]] SimulationView& simulation() { return m_simulation; }

    /// The view that zooming is about: the simulation while it has the keyboard, and otherwise the canvas.
    [[nodiscard]] MapView& activeView()
    {
        return m_simulation.hasFocus() ? static_cast<MapView&>(m_simulation) : m_canvas;
    }

private:
    Workbench m_bench;
    EditCanvas m_canvas;
    SimulationView m_simulation;
};

} // namespace tilestep
