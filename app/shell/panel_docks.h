#pragma once

#include "shell/workspace.h"

class QDockWidget;
class QMainWindow;

namespace tilestep {

/// The window's docks. Each open level has its own set of panels, and the docks show those of the current one.
class PanelDocks {
    Q_DECLARE_TR_FUNCTIONS(PanelDocks)

public:
    explicit PanelDocks(QMainWindow& window);

    void addPanelsFor(Workspace& workspace);
    void removePanelsFor(const Workspace& workspace);
    void showPanelsFor(const Workspace& workspace);

    [[nodiscard]] QList<QDockWidget*> docks() const;

    [[nodiscard]] QDockWidget* dock(const QString& id) const;

    /// Opens a dock, and gives it most of the window's height.
    void showTall(const QString& id);

    /// Puts every dock back where it starts.
    void resetLayout();

private:
    struct Slot {
        QDockWidget* dock;
        std::function<QWidget*(Workspace&)> create;
    };

    QMainWindow& m_window;
    bool m_showsProject = false;
    std::vector<Slot> m_slots;
    QHash<const Workspace*, QWidgetList> m_panels; ///< in the order of the slots
};

} // namespace tilestep
