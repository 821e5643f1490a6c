#pragma once

#include "shell/action_registry.h"
#include "shell/layouts.h"
#include "shell/level_files.h"

class QMainWindow;

namespace tilestep {

/// The parts of the window that commands act on.
struct Shell {
    QMainWindow& window;
    ActionRegistry& actions;
    EditorSettings& settings;
    PanelDocks& docks;
    LevelTabs& tabs;
    Layouts& layouts;
    LevelFiles& files;
    const Catalog& catalog;

    [[nodiscard]] Workspace& workspace() const { return tabs.current(); }
    [[nodiscard]] const Workbench& bench() const { return tabs.current().bench(); }

    [[nodiscard]] QMenu* addMenu(const QString& title) const;

    /// A toggle for one of the editor's settings, which `field` picks out. It is remembered under the action's id.
    QAction* addSetting(QMenu* menu, const ActionRegistry::Spec& spec,
                        const std::function<bool&(EditorSettings::Values&)>& field) const;

    /// Keeps an action ticked exactly when `isOn` says so, after every change of the editor's settings.
    void tickWhen(QAction* action, const std::function<bool(const EditorSettings::Values&)>& isOn) const;
};

// Each adds one menu with its commands.
void addFileMenu(const Shell& shell);
void addEditMenu(const Shell& shell);
void addMapMenu(const Shell& shell);
void addWorldMenu(const Shell& shell);
void addToolsMenu(const Shell& shell);
void addRunMenu(const Shell& shell);
void addViewMenu(const Shell& shell);
void addHelpMenu(const Shell& shell);

/// Adds the commands that open a game's recording as a take, and report what it matches.
void addGameRecordingActions(const Shell& shell, QMenu* menu);

/// Opens a game's recording as a take, and follows it as it grows.
[[nodiscard]] Result<> openGameRecording(Workspace& workspace, const QString& path);

/// Asks for the size of a new level. Absent if the user cancels.
[[nodiscard]] std::optional<Level> askForNewLevel(QWidget* parent, const Rules& rules, const QString& title);

/// These need the menus' commands to exist.
void addToolBars(const Shell& shell);
void addStatusBar(const Shell& shell);

} // namespace tilestep
