#pragma once

#include "shell/panel_docks.h"

namespace tilestep {

class LevelTabs;

/// Switches the window between its three layouts. Each keeps the arrangement of panels that the user has given it.
class Layouts : public QObject {
    Q_OBJECT

public:
    Layouts(QMainWindow& window, PanelDocks& docks, LevelTabs& tabs);

    [[nodiscard]] WindowLayout current() const { return m_current; }

    /// Goes to the layout that was in use last. The window must be showing, since docks can be sized only then.
    void start();
    void choose(WindowLayout layout);

    /// Goes to Play, and from there to the whole screen and back.
    void play();

    /// Puts the panels back where this layout starts them.
    void reset();
    void save() const;

    /// Shows a panel in front of those that it shares a place with.
    void reveal(const QString& id);
    void focusSimulation();

signals:
    void changed();

private:
    void follow(Workspace& workspace);
    void showSubject(const Workbench& bench);
    void arrange();
    void fillScreen(bool fills);

    QMainWindow& m_window;
    PanelDocks& m_docks;
    LevelTabs& m_tabs;
    WindowLayout m_current = WindowLayout::Debug;
    WindowLayout m_beforePlay = WindowLayout::Design;
    bool m_isStarted = false;
};

} // namespace tilestep
