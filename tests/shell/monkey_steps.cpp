// How the monkey's actions become mouse and key events.

#include "monkey.h"

#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QTest>

namespace tilestep::test {
namespace {

QMenu* menuThatHolds(const QAction& action)
{
    for (QObject* holder : action.associatedObjects()) {
        if (auto* menu = qobject_cast<QMenu*>(holder))
            return menu;
    }
    return nullptr;
}

} // namespace

QWidget* Monkey::popupOrDialog()
{
    return QApplication::activePopupWidget() ? QApplication::activePopupWidget() : QApplication::activeModalWidget();
}

QPoint Monkey::heldInside(const QWindow& window, QPoint point)
{
    return {std::min(point.x(), window.width() - 1), std::min(point.y(), window.height() - 1)};
}

void Monkey::command(const QString& id)
{
    command(*m_window.findChild<QAction*>(id));
}

void Monkey::command(QAction& action)
{
    m_log("command " + action.objectName());
    QList<QAction*> path{&action};
    while (!m_window.menuBar()->actions().contains(path.first()))
        path.prepend(menuThatHolds(*path.first())->menuAction());
    // A field that has the keyboard takes letters for itself.
    const QWidget* focused = QApplication::focusWidget();
    const bool takesLetters = focused && !qobject_cast<const EditCanvas*>(focused);
    if (!action.shortcut().isEmpty() && !oneIn(4) && m_coverage[path.first()->text()] > 0
        && !(takesLetters && action.shortcut().toString().size() == 1))
        return press(action.shortcut()[0]);
    QWidget* menu = m_window.menuBar();
    for (QAction* entry : path) {
        clickEntry(*menu, *entry);
        // A submenu would open only a while after the click.
        m_steps.emplace_back([menu, entry] {
            if (menu == QApplication::activePopupWidget() && entry->menu())
                QTest::keyClick(menu->windowHandle(), Qt::Key_Right);
        });
        menu = entry->menu();
    }
}

void Monkey::clickEntry(QWidget& menu, QAction& entry)
{
    const auto* bar = qobject_cast<QMenuBar*>(&menu);
    click(menu, (bar ? bar->actionGeometry(&entry) : static_cast<QMenu&>(menu).actionGeometry(&entry)).center());
}

void Monkey::drag(QWidget& widget, const QList<QPoint>& points, Qt::MouseButton button, Qt::KeyboardModifiers modifiers,
                  const std::function<void()>& midway)
{
    const auto held = std::make_shared<std::pair<QPointer<QWindow>, QPoint>>(); // and where the widget lies in it
    const auto send = [=, this](QTest::MouseAction action, QPoint point) {
        m_steps.emplace_back([=] {
            const auto& [window, corner] = *held;
            if (window)
                QTest::mouseEvent(action, window, action == QTest::MouseMove ? Qt::NoButton : button, modifiers,
                                  heldInside(*window, corner + point));
        });
    };
    m_steps.emplace_back([held, target = QPointer(&widget)] {
        if (!target || !target->isVisible())
            return;
        if (!popupOrDialog() && !target->isActiveWindow())
            target->activateWindow();
        *held = {target->window()->windowHandle(), target->mapTo(target->window(), QPoint())};
    });
    send(QTest::MousePress, points.first());
    for (qsizetype index = 1; index < points.size(); ++index) {
        send(QTest::MouseMove, points[index]);
        if (index == 1 && midway)
            midway();
    }
    send(QTest::MouseRelease, points.last());
}

void Monkey::press(QKeyCombination keys)
{
    hold(keys, true);
    hold(keys, false);
}

void Monkey::hold(QKeyCombination keys, bool down)
{
    m_steps.emplace_back([=, this] {
        // Keys that were meant for one window must not land in a dialog that has opened since.
        if (QApplication::activeModalWidget() && QApplication::activeModalWidget() != m_planned
            && popupOrDialog() != m_planned)
            return;
        QWidget* front = popupOrDialog() ? popupOrDialog() : QApplication::activeWindow();
        QTest::keyEvent(down ? QTest::Press : QTest::Release, (front ? front : &m_window)->windowHandle(), keys.key(),
                        keys.keyboardModifiers());
    });
}

void Monkey::type(const QString& text)
{
    if (text.isEmpty())
        press(Qt::Key_Backspace);
    for (const QChar letter : text)
        press(static_cast<Qt::Key>(letter.toUpper().unicode()));
}

} // namespace tilestep::test
