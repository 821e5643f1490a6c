#include "appearance.h"
#include "menus.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>

namespace tilestep {
namespace {

void addOverlayToggles(const Shell& shell, QMenu* menu)
{
    const auto add = [&](const ActionRegistry::Spec& spec, bool Overlays::*overlay) {
        shell.addSetting(menu, spec,
                         [overlay](EditorSettings::Values& values) -> bool& { return values.look.overlays.*overlay; });
    };
    add({"overlay.boxes", QMenu::tr("Bounding Boxes"), "Ctrl+1", "boxes"}, &Overlays::boxes);
    add({"overlay.substeps", QMenu::tr("Swept Substeps"), "Ctrl+2", "substeps"}, &Overlays::substeps);
    add({"overlay.masks", QMenu::tr("Pixel Masks"), "Ctrl+3", "masks"}, &Overlays::masks);
    add({"overlay.contacts", QMenu::tr("Contact Flags"), "Ctrl+4", "contacts"}, &Overlays::contacts);
    add({"overlay.trail", QMenu::tr("Trail"), "Ctrl+5", "trail"}, &Overlays::trail);
    add({"overlay.onion_skins", QMenu::tr("Onion Skins"), "Ctrl+6"}, &Overlays::onionSkins);
}

void addAppearanceMenu(const Shell& shell, QMenu* menu)
{
    auto* group = new QActionGroup(menu);
    const auto add = [&](const ActionRegistry::Spec& spec, Appearance appearance) {
        group->addAction(shell.actions.addToggle(menu, spec, savedAppearance() == appearance,
                                                 [appearance](bool) { applyAppearance(appearance); }));
    };
    add({"theme.system", QMenu::tr("As the System")}, Appearance::System);
    add({"theme.light", QMenu::tr("Light")}, Appearance::Light);
    add({"theme.dark", QMenu::tr("Dark")}, Appearance::Dark);
}

void addPanelsMenu(const Shell& shell, QMenu* menu)
{
    for (QDockWidget* dock : shell.docks.docks()) {
        shell.actions.add(menu, {"panel." + dock->objectName(), dock->windowTitle()}, [shell, dock] {
            shell.layouts.reveal(dock->objectName());
            for (QWidget* control : dock->widget()->findChildren<QWidget*>()) {
                if (control->isVisibleTo(dock) && control->isEnabled() && (control->focusPolicy() & Qt::TabFocus) != 0)
                    return control->setFocus();
            }
        });
    }
    menu->addSeparator();
    shell.actions.add(menu, {"panel.reset", QMenu::tr("Reset Layout")}, [shell] { shell.layouts.reset(); });
}

void addLayoutCommands(const Shell& shell, QMenu* menu)
{
    const auto add = [&](const ActionRegistry::Spec& spec, WindowLayout layout) {
        QAction* action = shell.actions.addToggle(menu, spec, false, [shell, layout](bool) {
            layout == WindowLayout::Play ? shell.layouts.play() : shell.layouts.choose(layout);
        });
        QObject::connect(&shell.layouts, &Layouts::changed, action,
                         [shell, action, layout] { action->setChecked(shell.layouts.current() == layout); });
    };
    add({"layout.design", QMenu::tr("Design Layout"), "F7"}, WindowLayout::Design);
    add({"layout.debug", QMenu::tr("Debug Layout"), "F12"}, WindowLayout::Debug);
    add({"layout.play", QMenu::tr("Play Layout, or Full Screen"), "F11"}, WindowLayout::Play);
}

/// A tile sheet while it has the keyboard, and otherwise one of the level's views.
MapView& zoomedView(const Shell& shell)
{
    auto* focused = qobject_cast<MapView*>(shell.window.focusWidget());
    return focused ? *focused : shell.workspace().activeView();
}

} // namespace

void addViewMenu(const Shell& shell)
{
    using Values = EditorSettings::Values;
    ActionRegistry& actions = shell.actions;
    QMenu* menu = shell.addMenu(QMenu::tr("&View"));
    addLayoutCommands(shell, menu);
    menu->addSeparator();
    const auto addLook = [&](const ActionRegistry::Spec& spec, MapLook look) {
        QAction* action = actions.addToggle(menu, spec, false, [shell, look](bool) {
            shell.settings.change([look](Values& values) { values.look.map = look; });
        });
        shell.tickWhen(action, [look](const Values& values) { return values.look.map == look; });
    };
    addLook({"view.art", QMenu::tr("Art"), "Alt+1"}, MapLook::Art);
    addLook({"view.collision", QMenu::tr("Collision"), "Alt+2"}, MapLook::Collision);
    addLook({"view.both", QMenu::tr("Art and Collision"), "Alt+3"}, MapLook::Both);
    menu->addSeparator();
    addOverlayToggles(shell, menu);
    shell.addSetting(menu, {"view.legend", QMenu::tr("Legend")},
                     [](Values& values) -> bool& { return values.look.legend; });
    shell.addSetting(menu, {"view.grid", QMenu::tr("Grid"), "Ctrl+G", "grid"},
                     [](Values& values) -> bool& { return values.look.grid; });
    shell.addSetting(menu, {"view.follow", QMenu::tr("Camera Follows the Entity")},
                     [](Values& values) -> bool& { return values.follow; });

    menu->addSeparator();
    actions.add(menu, {"view.zoom_in", QMenu::tr("Zoom In"), "Ctrl+=; Ctrl++"},
                [shell] { zoomedView(shell).zoomBy(1); });
    actions.add(menu, {"view.zoom_out", QMenu::tr("Zoom Out"), "Ctrl+-"}, [shell] { zoomedView(shell).zoomBy(-1); });
    actions.add(menu, {"view.zoom_reset", QMenu::tr("Normal Size"), "Ctrl+0"},
                [shell] { zoomedView(shell).setZoom(1); });
    actions.add(menu, {"view.fit", QMenu::tr("Fit Map"), "Ctrl+/", "fit"}, [shell] { zoomedView(shell).fit(); });
    actions.add(menu, {"view.switch", QMenu::tr("Switch Canvas and Simulation"), "F4"}, [shell] {
        Workspace& workspace = shell.workspace();
        workspace.editingView().hasFocus() ? shell.layouts.focusSimulation()
                                           : workspace.showWorld(workspace.showsWorld());
    });

    menu->addSeparator();
    addPanelsMenu(shell, menu->addMenu(QMenu::tr("&Panels")));
    addAppearanceMenu(shell, menu->addMenu(QMenu::tr("&Theme")));
}

} // namespace tilestep
