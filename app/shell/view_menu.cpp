#include "appearance.h"
#include "menus.h"

#include <QActionGroup>
#include <QDockWidget>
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
        shell.actions.add(menu, {"panel." + dock->objectName(), dock->windowTitle()}, [dock] {
            dock->show();
            dock->raise();
            for (QWidget* control : dock->widget()->findChildren<QWidget*>()) {
                if (control->isVisibleTo(dock) && control->isEnabled() && (control->focusPolicy() & Qt::TabFocus) != 0)
                    return control->setFocus();
            }
        });
    }
    menu->addSeparator();
    shell.actions.add(menu, {"panel.reset", QMenu::tr("Reset Layout")}, [shell] { shell.docks.resetLayout(); });
}

} // namespace

void addViewMenu(const Shell& shell)
{
    using Values = EditorSettings::Values;
    ActionRegistry& actions = shell.actions;
    QMenu* menu = shell.addMenu(QMenu::tr("&View"));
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
                [shell] { shell.workspace().activeView().zoomBy(1); });
    actions.add(menu, {"view.zoom_out", QMenu::tr("Zoom Out"), "Ctrl+-"},
                [shell] { shell.workspace().activeView().zoomBy(-1); });
    actions.add(menu, {"view.zoom_reset", QMenu::tr("Normal Size"), "Ctrl+0"},
                [shell] { shell.workspace().activeView().setZoom(1); });
    actions.add(menu, {"view.fit", QMenu::tr("Fit Map"), "Ctrl+/", "fit"},
                [shell] { shell.workspace().activeView().fit(); });
    actions.add(menu, {"view.switch", QMenu::tr("Switch Canvas and Simulation"), "F4"}, [shell] {
        Workspace& workspace = shell.workspace();
        workspace.editingView().hasFocus() ? workspace.simulation().setFocus() : workspace.editingView().setFocus();
    });

    menu->addSeparator();
    addPanelsMenu(shell, menu->addMenu(QMenu::tr("&Panels")));
    addAppearanceMenu(shell, menu->addMenu(QMenu::tr("&Theme")));
}

} // namespace tilestep
