#include "user.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QProgressDialog>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

namespace tilestep::test {
namespace {

void visitLines(const QAbstractItemModel& model, const QModelIndex& parent,
                const std::function<void(const QModelIndex&)>& visit)
{
    for (int row = 0; row < model.rowCount(parent); ++row) {
        visit(model.index(row, 0, parent));
        visitLines(model, model.index(row, 0, parent), visit);
    }
}

QPoint inWindow(QWidget& widget, QPointF point)
{
    return widget.mapTo(widget.window(), point).toPoint();
}

void scrollTo(QWidget& widget)
{
    for (QWidget* parent = widget.parentWidget(); parent; parent = parent->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(parent))
            area->ensureWidgetVisible(&widget, 0, 0);
    }
}

} // namespace

void clickThroughMenu(const QStringList& path)
{
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    for (const QString& text : path) {
        QVERIFY2(menu, qPrintable(text));
        const QList<QAction*> actions = menu->actions();
        const auto action = std::ranges::find(actions, text, &QAction::text);
        QVERIFY2(action != actions.end(), qPrintable(text));
        QMenu* next = (*action)->menu();
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*action).center());
        QTRY_VERIFY(next ? next->isVisible() : !QApplication::activePopupWidget());
        menu = next;
    }
}

Entity heroIn(Cell cell, std::string controller, std::string resolver)
{
    return {.name = "hero",
            .box = {cell.col * 16.0 + 2, cell.row * 16.0 + 2, 12, 14},
            .controller = std::move(controller),
            .resolver = std::move(resolver)};
}

User::User(const std::optional<Level>& level, const Catalog& catalog) : m_window(catalog)
{
    if (level && !saveLevel(toPath(path("level.json")), *level))
        qFatal("The test's level cannot be written.");
    start(level ? QStringList{path("level.json")} : QStringList());
}

User::User(const QString& file) : m_window(usualCatalog())
{
    start({file});
}

void User::start(const QStringList& paths)
{
    QObject::connect(
        &m_dialogWatch, &QTimer::timeout, &m_window, [this] { answerDialog(); }, Qt::QueuedConnection);
    m_dialogWatch.start(5);
    m_window.resize(1280, 720);
    if (!QSettings().contains("window/current_layout"))
        QSettings().setValue("window/current_layout", "debug");
    // From the event loop, so that a test can first say how to answer what the window asks as it starts.
    QTimer::singleShot(0, &m_window, [this, paths] { m_window.start(paths, {}, "platformer"); });
    if (findRecoverable(recoveryFolder()).empty())
        settle();
}

User::~User()
{
    if (!m_crashes)
        std::ranges::for_each(m_window.tabs().openLevels().levels(), &LevelSession::discardUnsavedWork);
    QSettings().clear();
}

QWidget& User::front()
{
    settle();
    return QApplication::activeModalWidget() ? *QApplication::activeModalWidget() : m_window;
}

void User::settle()
{
    QCoreApplication::processEvents();
    QWidget* wanted = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &m_window;
    if (QApplication::activeWindow() != wanted) {
        wanted->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(wanted));
    }
    QCoreApplication::processEvents();
}

void User::answerDialog()
{
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog || qobject_cast<QProgressDialog*>(dialog) || dialog->property("answered").toBool())
        return;
    dialog->setProperty("answered", true);
    if (!m_answers.empty())
        m_answers.takeFirst()(*dialog);
    if (!dialog->isVisible())
        return;
    const auto* message = qobject_cast<QMessageBox*>(dialog);
    const QString what = message ? message->text() : dialog->windowTitle();
    dialog->reject();
    QFAIL(qPrintable("A dialog was left unanswered: " + what));
}

void User::onDialog(std::function<void(QDialog&)> answer)
{
    m_answers << std::move(answer);
}

void User::willChooseFile(const QString& file, int filter)
{
    onDialog([this, file, filter](QDialog& dialog) {
        QVERIFY(qobject_cast<QFileDialog*>(&front()));
        for (int step = 0; step < filter; ++step)
            QTest::keyClick(dialog.findChild<QComboBox*>("fileTypeCombo"), Qt::Key_Down);
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setCompleter(nullptr);
        name->setFocus();
        name->clear();
        QTest::keyClicks(name, file);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void User::willAnswer(QMessageBox::StandardButton button)
{
    onDialog([this, button](QDialog& dialog) {
        const auto* message = qobject_cast<QMessageBox*>(&dialog);
        QVERIFY(message && message->button(button));
        m_lastMessage = message->text();
        QTest::mouseClick(message->button(button), Qt::LeftButton);
    });
}

QString User::row(int index)
{
    QString text;
    for (int col = 0; col < level().map.cols(); ++col) {
        const TileId id = level().map.at({col, index});
        text += QChar(id == 0 ? '.' : id == 1 ? '#' : id < 10 ? '0' + id : id);
    }
    return text;
}

QStringList User::linesOf(const QString& name)
{
    const QAbstractItemModel& model = *find<QAbstractItemView>(name).model();
    QStringList lines;
    visitLines(model, {}, [&](const QModelIndex& index) {
        QStringList columns;
        for (int column = 0; column < model.columnCount(index.parent()); ++column)
            columns << index.siblingAtColumn(column).data().toString();
        lines << columns.join('|');
    });
    return lines;
}

void User::press(const QString& keys)
{
    const QKeyCombination combination = QKeySequence(keys)[0];
    QTest::keyClick(front().windowHandle(), combination.key(), combination.keyboardModifiers());
}

void User::type(const QString& text)
{
    QTest::keyClicks(front().focusWidget(), text);
}

void User::hold(Qt::Key key, bool down)
{
    QTest::keyEvent(down ? QTest::Press : QTest::Release, front().windowHandle(), key);
}

void User::stepHolding(Qt::Key key, int frames)
{
    while (!workspace().simulation().hasFocus())
        press("F4");
    hold(key);
    for (int tens = 0; tens < frames / 10; ++tens)
        press("Shift+F10");
    for (int ones = 0; ones < frames % 10; ++ones)
        press(".");
    hold(key, false);
}

void User::command(const QString& words)
{
    m_answers.prepend([this, words](QDialog&) {
        type(words);
        press("Return");
    });
    press("Ctrl+Shift+P");
}

void User::click(QWidget& widget, std::optional<QPointF> at, Qt::KeyboardModifiers modifiers)
{
    const bool isTickBox = widget.inherits("QCheckBox");
    drag(widget, {at.value_or(QPointF(isTickBox ? 8 : widget.width() / 2, widget.height() / 2.0))}, modifiers);
}

void User::clickLine(const QString& view, const QString& text, int column)
{
    auto& list = find<QAbstractItemView>(view);
    QModelIndex found;
    visitLines(*list.model(), {}, [&](const QModelIndex& index) {
        found = !found.isValid() && index.data().toString().contains(text) ? index : found;
    });
    QVERIFY2(found.isValid(), qPrintable("No line has " + text));
    list.scrollTo(found);
    const QRect rect = list.visualRect(found.siblingAtColumn(column));
    click(*list.viewport(), column > 0 ? QPoint(rect.left() + 9, rect.center().y()) : rect.center());
}

void User::drag(QWidget& widget, const QList<QPointF>& points, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    settle();
    scrollTo(widget);
    QWindow* window = widget.window()->windowHandle();
    QList<QPoint> path;
    for (const QPointF point : points)
        path << inWindow(widget, point);
    QTest::mousePress(window, button, modifiers, path.first());
    for (const QPoint point : path.mid(1))
        QTest::mouseEvent(QTest::MouseMove, window, Qt::NoButton, modifiers, point);
    QTest::mouseRelease(window, button, modifiers, path.last());
}

void User::hover(QWidget& widget, QPointF at)
{
    settle();
    // Qt drops a move to where the mouse already is.
    for (const QPointF point : {at + QPointF(1, 0), at})
        QTest::mouseMove(widget.window()->windowHandle(), inWindow(widget, point));
}

void User::fill(const QString& name, const QString& text)
{
    QWidget& field = find(name);
    click(field, QPointF(8, field.height() / 2.0));
    press("Ctrl+A");
    type(text);
}

void User::enter(const QString& name, const QString& text)
{
    fill(name, text);
    press("Tab");
}

QPointF User::onCanvas(Cell cell)
{
    settle();
    return workspace().canvas().viewport().toScreen(level().map.boundsOf(cell).centre());
}

void User::dragCells(Cell from, Cell to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button)
{
    drag(workspace().canvas(), from == to ? QList{onCanvas(from)} : QList{onCanvas(from), onCanvas(to)}, modifiers,
         button);
}

} // namespace tilestep::test
