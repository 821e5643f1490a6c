#pragma once

#include "canvas/edit_canvas.h"
#include "canvas/simulation_view.h"
#include "playback/take_store.h"

#include <QSplitter>

namespace tilestep {

/// One open level: its document and takes, with the canvas and the simulation side by side.
class Workspace : public QSplitter {
    Q_OBJECT

public:
    Workspace(std::unique_ptr<Document> opened, ImageStore& images, EditorSettings& settings);

    [[nodiscard]] const Workbench& bench() const { return m_bench; }
    [[nodiscard]] Document& document() const { return *m_document; }
    [[nodiscard]] RecoveryCopy& recoveryCopy() { return m_recoveryCopy; }
    [[nodiscard]] TakeStore& takeStore() { return m_takeStore; }
    [[nodiscard]] EditCanvas& canvas() { return m_canvas; }
    [[nodiscard]] SimulationView& simulation() { return m_simulation; }

    /// The view that zooming is about: the simulation while it has the keyboard, and otherwise the canvas.
    [[nodiscard]] MapView& activeView()
    {
        return m_simulation.hasFocus() ? static_cast<MapView&>(m_simulation) : m_canvas;
    }

    /// Gives up what only the recovery copy holds. Without this, the next start offers it.
    void discardUnsavedWork();

private:
    std::unique_ptr<Document> m_document;
    RecoveryCopy m_recoveryCopy;
    EditContext m_context;
    Playback m_playback;
    TakeStore m_takeStore;
    Investigation m_investigation;
    Survey m_survey;
    Workbench m_bench;
    EditCanvas m_canvas;
    SimulationView m_simulation;
};

/// Where unsaved edits are kept in case of a crash.
[[nodiscard]] QString recoveryFolder();

/// Where the takes of level files are kept.
[[nodiscard]] QString takesFolder();

} // namespace tilestep
