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

    /// Puts every dock where a layout starts it. Those that it seldom needs are hidden.
    void arrange(WindowLayout layout);

    /// Shows a dock that is hidden, without covering another.
    void showBehind(const QString& id);

    /// Opens a dock, and gives it most of the window's height.
    void showTall(const QString& id);

private:
    struct Slot {
        QDockWidget* dock;
        std::function<QWidget*(Workspace&)> create;
    };

    void arrangeForDesign();
    void arrangeForDebugging();
    void place(const QString& id, Qt::DockWidgetArea area);
    /// Makes tabs of docks, in the place of the first.
    void addGroup(const QStringList& shown, const QStringList& hidden);
    [[nodiscard]] bool showsTests() const { return m_showsProject && m_layout != WindowLayout::Play; }

    QMainWindow& m_window;
    WindowLayout m_layout = WindowLayout::Debug;
    bool m_showsProject = false;
    std::vector<Slot> m_slots;
    QHash<const Workspace*, QWidgetList> m_panels; ///< in the order of the slots
};

} // namespace tilestep
