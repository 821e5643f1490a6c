#include "shell/menus.h"

#include <QMainWindow>
#include <QMenu>

namespace tilestep {

void addWorldMenu(const Shell& shell)
{
    QMenu* menu = shell.addMenu(QMenu::tr("&World"));
    QAction* show = shell.actions.addToggle(menu, {"world.show", QMenu::tr("&World View"), "F3", "world"}, false,
                                            [shell](bool shown) { shell.workspace().showWorld(shown); });

    // A command shows the world view, and acts on the room in hand unless some are selected there.
    const auto add = [&](const ActionRegistry::Spec& spec, const std::function<void(Workspace&, RoomSelection&)>& act) {
        return shell.actions.add(menu, spec, [shell, act] {
            Workspace& workspace = shell.workspace();
            RoomSelection& rooms = workspace.session().rooms;
            if (!workspace.showsWorld() || rooms.rooms().empty())
                rooms.select({workspace.document().room()});
            workspace.showWorld(true);
            act(workspace, rooms);
        });
    };
    const auto addEdit = [&](const ActionRegistry::Spec& spec, auto edit, auto... arguments) {
        add(spec, [=](Workspace&, RoomSelection& rooms) { std::invoke(edit, rooms, arguments...); });
    };
    add({"room.edit", QMenu::tr("&Edit Room")},
        [](Workspace& workspace, RoomSelection&) { workspace.world().editSelected(); });
    menu->addSeparator();
    addEdit({"room.add", QMenu::tr("&Add Room"), {}, "add"}, &RoomSelection::add, std::optional<FreePlace>());
    addEdit({"room.duplicate", QMenu::tr("D&uplicate Rooms"), {}, "duplicate"}, &RoomSelection::duplicate);
    add({"room.rename", QMenu::tr("&Rename Room"), "F2", "rename"},
        [](Workspace& workspace, RoomSelection&) { workspace.world().startRenaming(); });
    addEdit({"room.delete", QMenu::tr("&Delete Rooms"), {}, "remove"}, &RoomSelection::remove);
    menu->addSeparator();
    addEdit({"room.start", QMenu::tr("Make Room the S&tart"), {}, "start-room"}, &RoomSelection::makeStart);
    addEdit({"room.shelf", QMenu::tr("Put Rooms on or off the S&helf"), {}, "shelf"}, &RoomSelection::togglePlace);
    addEdit({"room.layer_up", QMenu::tr("Move Rooms a Layer Up"), {}, "up"}, &RoomSelection::moveToLayer, 1);
    addEdit({"room.layer_down", QMenu::tr("Move Rooms a Layer Down"), {}, "down"}, &RoomSelection::moveToLayer, -1);
    menu->addSeparator();
    shell.actions.add(menu, {"world.survey", QMenu::tr("&Survey"), "Shift+F3", "survey"}, [shell] {
        shell.workspace().showWorld(true);
        shell.workspace().session().survey.start();
    });
    add({"room.way", QMenu::tr("Show the Wa&y to the Room")}, [](Workspace& workspace, RoomSelection& rooms) {
        if (WorldSurvey& survey = workspace.session().survey; survey.result())
            survey.showWayToRoom(rooms.rooms().front());
        else
            emit rooms.notice(QMenu::tr("First run a survey (Shift+F3)."));
    });

    // For a level alone there is none of this.
    const auto offer = [menu](bool isProject) {
        menu->menuAction()->setVisible(isProject);
        for (QAction* action : menu->actions())
            action->setVisible(isProject);
    };
    offer(false);
    QObject::connect(&shell.tabs, &LevelTabs::statusChanged, menu, [shell, menu, show, offer] {
        if (const bool isProject = shell.workspace().document().project() != nullptr;
            isProject != menu->menuAction()->isVisible())
            offer(isProject);
        show->setChecked(shell.workspace().showsWorld());
    });
    QObject::connect(&shell.tabs, &LevelTabs::opened, menu, [menu](Workspace& workspace) {
        if (workspace.document().project())
            QObject::connect(&workspace.world(), &QWidget::customContextMenuRequested, menu,
                             [menu, &view = workspace.world()](QPoint at) { menu->popup(view.mapToGlobal(at)); });
    });
}

} // namespace tilestep
