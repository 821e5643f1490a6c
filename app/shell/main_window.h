#pragma once

#include "shell/menus.h"

#include <QMainWindow>

namespace tilestep {

/// The editor's window. It builds its parts and connects them, and does nothing itself.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const Catalog& catalog, QWidget* parent = nullptr);

    /// Shows the window with anything that a crash left behind and with `paths`, or else with an example.
    void start(const QStringList& paths = {}, const ReadOptions& options = {}, const QString& exampleName = "caverns");

    /// Writes every level's recovery copy and takes, and waits for them, for when the program is about to be stopped.
    /// It asks nothing, and the window works on as before.
    void keepWork();

    [[nodiscard]] LevelTabs& tabs() { return m_tabs; }
    [[nodiscard]] Layouts& layouts() { return m_layouts; }
    [[nodiscard]] LevelFiles& files() { return m_files; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    ActionRegistry m_actions;
    EditorSettings m_settings;
    PanelDocks m_docks;
    LevelTabs m_tabs;
    Layouts m_layouts;
    LevelFiles m_files;
};

} // namespace tilestep
