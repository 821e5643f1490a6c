#include "document/project/room_edits.h"
#include "export_commands.h"
#include "file_choice.h"
#include "menus.h"
#include "take_files.h"

#include <QMainWindow>
#include <QMenu>

namespace tilestep {
namespace {

void addRecentMenu(const Shell& shell, QMenu* menu)
{
    QMenu* recent = menu->addMenu(QMenu::tr("Open &Recent"));
    QObject::connect(recent, &QMenu::aboutToShow, recent, [shell, recent] {
        recent->clear();
        for (const QString& path : recentFiles())
            recent->addAction(withoutMnemonics(path), recent, [shell, path] { shell.files.open(path); });
        if (recent->isEmpty())
            recent->addAction(QMenu::tr("No files yet"))->setEnabled(false);
    });
}

void addReimportActions(const Shell& shell, QMenu* menu)
{
    for (QAction* action : {shell.actions.add(menu, {"file.reimport", QMenu::tr("Re&import"), "Ctrl+Shift+R"},
                                              [shell] { shell.files.reimport(shell.workspace(), false); }),
                            shell.actions.add(menu, {"file.import_choices", QMenu::tr("Reimpor&t with Other Choices…")},
                                              [shell] { shell.files.reimport(shell.workspace(), true); })}) {
        QObject::connect(&shell.tabs, &LevelTabs::statusChanged, action, [shell, action] {
            action->setEnabled(shell.tabs.count() > 0 && !shell.workspace().document().project()
                               && shell.workspace().document().level().origin.has_value());
        });
    }
}

} // namespace

void addFileMenu(const Shell& shell)
{
    ActionRegistry& actions = shell.actions;
    QMenu* menu = shell.addMenu(QMenu::tr("&File"));
    actions.add(menu, {"file.new", QMenu::tr("&New…"), "Ctrl+N", "new"}, [shell] {
        if (const auto level = askForNewLevel(&shell.window, shell.catalog.rules, QMenu::tr("New Level")))
            shell.tabs.open(*level);
    });
    actions.add(menu, {"file.new_project", QMenu::tr("New Pro&ject…"), "Ctrl+Shift+N"}, [shell] {
        if (const auto level = askForNewLevel(&shell.window, shell.catalog.rules, QMenu::tr("New Project")))
            shell.tabs.open(projectOfLevel(*level, "room"));
    });
    QAction* makeProject = actions.add(menu, {"file.make_project", QMenu::tr("Make a Project of This &Level…")},
                                       [shell] { shell.files.makeProjectOf(shell.workspace()); });
    QObject::connect(&shell.tabs, &LevelTabs::statusChanged, makeProject,
                     [shell, makeProject] { makeProject->setEnabled(!shell.workspace().document().project()); });
    actions.add(menu, {"file.open", QMenu::tr("&Open…"), "Ctrl+O", "open"}, [shell] { shell.files.askAndOpen(); });
    actions.add(menu, {"file.open_level", QMenu::tr("Open One Level of an L&Dtk Project…")},
                [shell] { shell.files.askAndOpen(true); });
    addRecentMenu(shell, menu);
    addReimportActions(shell, menu);

    QMenu* examples = menu->addMenu(QMenu::tr("Exa&mples"));
    for (const auto& example :
         {std::pair{"caverns", QMenu::tr("Eight Rooms")}, std::pair{"platformer", QMenu::tr("Platformer")},
          std::pair{"vault", QMenu::tr("Lock and Key")}, std::pair{"toybox", QMenu::tr("Springs and Switches")},
          std::pair{"dungeon", QMenu::tr("Top-down Dungeon")}, std::pair{"puzzle", QMenu::tr("Grid Puzzle")},
          std::pair{"shooter", QMenu::tr("Pixel-mask Shooter")},
          std::pair{"faults", QMenu::tr("Gallery of Known Faults")}})
        actions.add(examples, {QString("example.") + example.first, example.second},
                    [shell, name = example.first] { shell.files.openExample(name); });

    menu->addSeparator();
    actions.add(menu, {"file.save", QMenu::tr("&Save"), "Ctrl+S", "save"},
                [shell] { shell.files.save(shell.workspace()); });
    actions.add(menu, {"file.save_as", QMenu::tr("Save &As…"), "Ctrl+Shift+S"},
                [shell] { shell.files.saveAs(shell.workspace()); });
    addExportActions(shell, menu);

    menu->addSeparator();
    actions.add(menu, {"replay.open", QMenu::tr("Open Re&play…"), "Ctrl+Shift+O"},
                [shell] { openReplay(shell.workspace()); });
    addGameRecordingActions(shell, menu);
    actions.add(menu, {"replay.save", QMenu::tr("Save Replay…")}, [shell] { saveTake(shell.workspace(), false); });
    actions.add(menu, {"replay.keep", QMenu::tr("&Keep as Test…"), "Ctrl+K"},
                [shell] { saveTake(shell.workspace(), true); });
    actions.add(menu, {"export.frame", QMenu::tr("Export &Frame as PNG or SVG…")},
                [shell] { exportShownFrame(shell.workspace()); });
    actions.add(menu, {"export.gif", QMenu::tr("Export Loop or Take as &GIF…")},
                [shell] { exportTakeAsGif(shell.workspace()); });

    menu->addSeparator();
    actions.add(menu, {"file.close", QMenu::tr("&Close"), "Ctrl+W"}, [shell] { shell.files.close(shell.workspace()); });
    actions.add(menu, {"file.quit", QMenu::tr("&Quit"), "Ctrl+Q"}, [shell] { shell.window.close(); });
}

} // namespace tilestep
