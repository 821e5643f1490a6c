#pragma once

#include "shell/main_window.h"

namespace tilestep::bench {

/// Starts Qt, off the screen and away from the user's settings, and returns a folder to write in.
QString startQt();

/// A square map of noise, which leaves a painter no run of cells to save work on. A sixth of it is solid or shaped.
/// Its art is an opaque ground, turned details on a quarter of the cells, and a layer in front on a tenth of them.
[[nodiscard]] Level busyLevel(int side, bool withArt);

/// The whole window at 1920 by 1080, on one level.
class Editor {
public:
    explicit Editor(const Level& level);
    ~Editor() { std::ranges::for_each(m_window.tabs().openLevels().levels(), &LevelSession::discardUnsavedWork); }
    Q_DISABLE_COPY_MOVE(Editor)

    [[nodiscard]] MainWindow& window() { return m_window; }
    [[nodiscard]] Workspace& workspace() { return m_window.tabs().current(); }
    [[nodiscard]] const Workbench& bench() { return workspace().bench(); }

    /// Drags the mouse through cells of the canvas with a tool, letting the window paint at each.
    void drag(const QString& tool, const std::vector<Cell>& cells);

    /// Waits for the check for problems.
    void settle();

private:
    static inline const Catalog kCatalog;
    MainWindow m_window{kCatalog};
};

} // namespace tilestep::bench
