#include "action_registry.h"

#include "panels/widgets.h"
#include "render/icon.h"

#include <QMenu>
#include <QSettings>

namespace tilestep {
namespace {

QString shortcutKey(const QAction* action)
{
    return "shortcuts/" + action->objectName();
}

void applyShortcuts(QAction* action, const QList<QKeySequence>& shortcuts)
{
    action->setShortcuts(shortcuts);
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    action->setToolTip(keys.isEmpty() ? action->iconText() : QString("%1 (%2)").arg(action->iconText(), keys));
}

} // namespace

QAction* ActionRegistry::add(QMenu* menu, const Spec& spec, const std::function<void()>& trigger)
{
    QAction* action = create(menu, spec);
    QObject::connect(action, &QAction::triggered, &m_window, trigger);
    return action;
}

QAction* ActionRegistry::addToggle(QMenu* menu, const Spec& spec, bool checked, const std::function<void(bool)>& toggle)
{
    QAction* action = create(menu, spec);
    action->setCheckable(true);
    action->setChecked(checked);
    QObject::connect(action, &QAction::triggered, &m_window, toggle);
    return action;
}

QAction* ActionRegistry::create(QMenu* menu, const Spec& spec)
{
    auto* action = new QAction(&m_window);
    QObject::connect(action, &QAction::triggered, &m_window, finishTyping);
    action->setObjectName(spec.id);
    action->setProperty("menu", menu->menuAction()->iconText());
    action->setText(spec.text);
    if (!spec.icon.isEmpty())
        action->setIcon(icon(spec.icon));

    const auto parse = [](const QString& keys) {
        return keys.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(keys);
    };
    m_defaults[action] = parse(spec.shortcuts);
    applyShortcuts(action, parse(QSettings().value(shortcutKey(action), spec.shortcuts).toString()));
    menu->addAction(action);
    m_window.addAction(action);
    m_actions << action;
    return action;
}

QAction* ActionRegistry::action(const QString& id) const
{
    const auto found = std::ranges::find(m_actions, id, &QAction::objectName);
    Q_ASSERT(found != m_actions.end());
    return *found;
}

void ActionRegistry::setShortcut(QAction* action, const QKeySequence& shortcut)
{
    for (QAction* other : std::as_const(m_actions)) {
        QList<QKeySequence> shortcuts = other == action ? QList<QKeySequence>() : other->shortcuts();
        shortcuts.removeAll(shortcut);
        if (other == action && !shortcut.isEmpty())
            shortcuts << shortcut;
        if (shortcuts != other->shortcuts()) {
            applyShortcuts(other, shortcuts);
            QSettings().setValue(shortcutKey(other), QKeySequence::listToString(shortcuts));
        }
    }
}

void ActionRegistry::resetShortcuts()
{
    QSettings().remove("shortcuts");
    for (QAction* action : std::as_const(m_actions))
        applyShortcuts(action, m_defaults[action]);
}

QString ActionRegistry::titleOf(const QAction* action)
{
    return action->property("menu").toString() + ": " + action->iconText();
}

} // namespace tilestep
