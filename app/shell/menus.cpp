#include "menus.h"

#include <QMainWindow>
#include <QMenuBar>
#include <QSettings>

namespace tilestep {

QMenu* Shell::addMenu(const QString& title) const
{
    return window.menuBar()->addMenu(title);
}

QAction* Shell::addSetting(QMenu* menu, const ActionRegistry::Spec& spec,
                           const std::function<bool&(EditorSettings::Values&)>& field) const
{
    const QString key = "toggles/" + spec.id;
    bool on = false;
    settings.change(
        [&](EditorSettings::Values& values) { on = field(values) = QSettings().value(key, field(values)).toBool(); });
    return actions.addToggle(menu, spec, on, [&edited = settings, key, field](bool checked) {
        QSettings().setValue(key, checked);
        edited.change([&](EditorSettings::Values& values) { field(values) = checked; });
    });
}

void Shell::tickWhen(QAction* action, const std::function<bool(const EditorSettings::Values&)>& isOn) const
{
    const auto follow = [&followed = settings, action, isOn] { action->setChecked(isOn(followed.values())); };
    QObject::connect(&settings, &EditorSettings::changed, action, follow);
    follow();
}

} // namespace tilestep
