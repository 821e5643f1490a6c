#pragma once

#include <QAction>
#include <QCoreApplication>

#include <functional>

class QMenu;

namespace tilestep {

/// Every command of the window, each under a stable id, which is also its object name. Shortcuts that the user has
/// changed are kept in the settings. A value that is being typed is entered before any command runs.
class ActionRegistry {
public:
    struct Spec {
        QString id;
        QString text;
        QString shortcuts; ///< separated by "; "
        QString icon;
    };

    explicit ActionRegistry(QWidget& window) : m_window(window) {}

    QAction* add(QMenu* menu, const Spec& spec, const std::function<void()>& trigger);
    QAction* addToggle(QMenu* menu, const Spec& spec, bool checked, const std::function<void(bool)>& toggle);

    [[nodiscard]] const QList<QAction*>& all() const { return m_actions; }
    [[nodiscard]] QAction* action(const QString& id) const;

    /// Gives an action a shortcut, or none, taking it from any other action that has it.
    void setShortcut(QAction* action, const QKeySequence& shortcut);
    void resetShortcuts();

    /// "Run: Pause", without mnemonics.
    [[nodiscard]] static QString titleOf(const QAction* action);

private:
    QAction* create(QMenu* menu, const Spec& spec);

    QWidget& m_window;
    QList<QAction*> m_actions;
    QHash<QAction*, QList<QKeySequence>> m_defaults;
};

} // namespace tilestep
