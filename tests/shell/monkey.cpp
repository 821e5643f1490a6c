#include "monkey.h"

#include "document/edits/layer_edits.h"
#include "support/engines.h"
#include "tools/tool_types.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QTabBar>
#include <QTest>
#include <QThread>
#include <QToolBar>

namespace tilestep::test {
namespace {

/// The way to a dialog: a command, and then perhaps a file to choose or a button to press.
struct DialogRoute {
    QString title;
    QString command;
    QString file;
    QString button;
};

QList<DialogRoute> dialogRoutes()
{
    return {{"Derive Collision from Art", "panel.sheets", {}, "Derive collision…"},
            {"Add Terrain", "panel.sheets", {}, "Add a terrain from the selected tile"},
            {"Tileset", "map.add_tileset", "sheet.png"},
            {"Import grid.csv", "file.open", "grid.csv"},
            {"New Level", "file.new"},
            {"Resize Map", "map.resize"},
            {"Replace Id", "map.replace"},
            {"Find Anything", "help.search"},
            {"Shortcuts", "help.shortcuts"},
            {"Use My Engine", "engine.use"},
            {"Game Recording", "game.report"},
            {"Save Level", "file.save_as"},
            {"Export", "file.export_as"},
            {"Tilestep", "help.about"}};
}

/// Empty unless the widget is a dock, a view, a menu or a dialog.
QString nameAsPart(const QWidget& widget)
{
    if (const auto* menu = qobject_cast<const QMenu*>(&widget))
        return menu->title();
    if (qobject_cast<const QDockWidget*>(&widget))
        return widget.objectName();
    if (qobject_cast<const QDialog*>(&widget))
        return widget.windowTitle();
    return qobject_cast<const MapView*>(&widget) ? widget.accessibleName() : QString();
}

QString describedControl(const QWidget& control)
{
    QStringList names{control.metaObject()->className()};
    for (const QWidget* widget = &control; widget; widget = widget->parentWidget())
        names << widget->accessibleName() << nameAsPart(*widget);
    names.removeAll(QString());
    names.removeDuplicates();
    return names.join(" in ");
}

QWidget* controlNamed(const QWidget& parent, const QString& name)
{
    for (QWidget* control : parent.findChildren<QWidget*>()) {
        if (control->accessibleName() == name && control->isVisible())
            return control;
    }
    return nullptr;
}

} // namespace

Monkey::Monkey(MainWindow& window, const QDir& folder, quint32 seed, Coverage& coverage,
               std::function<void(const QString&)> log)
    : m_window(window), m_folder(folder), m_random(seed), m_coverage(coverage), m_log(std::move(log))
{
    const auto write = [&](const QString& name, const QByteArray& text) {
        if (QFile file(folder.filePath(name)); !file.open(QFile::WriteOnly) || file.write(text) != text.size())
            qFatal("%s cannot be written.", qPrintable(name));
    };
    const auto contentOf = [](const QString& name) {
        QFile file(":/examples/" + name);
        return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
    };
    write("grid.csv", "0,0,0,2\n0,3,0,1\n1,1,1,1\n");
    write("broken.json", R"({"grid": [[1, )");
    write("sheet.png", contentOf("dungeon.png"));
    write("take.replay.json", contentOf("platformer.replay.json"));
    write("level.json", QByteArray::fromStdString(levelToJson(blankLevel())));
    qApp->installEventFilter(this);
}

void Monkey::run(int actions)
{
    m_actionsLeft = actions;
    m_waitingLevel = QThread::currentThread()->loopLevel();
    QTimer::singleShot(0, this, &Monkey::takeStep);
    m_loop.exec();
}

QStringList Monkey::missedParts(MainWindow& window, const Coverage& coverage)
{
    QStringList parts{"Canvas", "Simulation", "Tile sheet", "World"};
    for (const QDockWidget* dock : window.findChildren<QDockWidget*>())
        parts << nameAsPart(*dock);
    for (const QAction* menu : window.menuBar()->actions())
        parts << (menu->isVisible() ? QStringList{menu->text()} : QStringList());
    for (const DialogRoute& route : dialogRoutes())
        parts << route.title;
    parts.removeIf([&](const QString& part) { return coverage.contains(part) && coverage.at(part) > 0; });
    return parts;
}

bool Monkey::eventFilter(QObject* receiver, QEvent* event)
{
    if (receiver->isWidgetType() && (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::KeyPress)) {
        for (const auto* widget = static_cast<QWidget*>(receiver); widget;
             widget = widget->isWindow() ? nullptr : widget->parentWidget())
            ++m_coverage[nameAsPart(*widget)];
    }
    return event->type() == QEvent::Paint && !m_paints;
}

/// A step that opens a dialog does not return until that closes, so the next is taken from the dialog's event loop.
void Monkey::takeStep()
{
    const int level = QThread::currentThread()->loopLevel();
    // Behind a busy cursor, the window holds back a user's input.
    const QCursor* cursor = QGuiApplication::overrideCursor();
    const bool isBusy = cursor && cursor->shape() == Qt::BusyCursor;
    const bool waits = level <= m_waitingLevel || isBusy;
    if (!waits && m_actionsLeft == 0 && m_steps.empty() && !popupOrDialog())
        return m_loop.quit();
    QTimer::singleShot(isBusy ? 1 : 0, this, &Monkey::takeStep);
    if (waits)
        return;
    const QScopedValueRollback waiting(m_waitingLevel, level);
    if (m_steps.empty())
        return planAction();
    const auto step = std::move(m_steps.front());
    m_steps.pop_front();
    step();
    constexpr int kStepsToAPicture = 150;
    if (oneIn(kStepsToAPicture))
        paintWindows();
}

/// Under the sanitizers, painting after every event would take nearly all of the time.
void Monkey::paintWindows()
{
    const QScopedValueRollback paints(m_paints, true);
    for (QWidget* window : QApplication::topLevelWidgets())
        window->repaint();
}

/// Likewise a hunt or a game that is left running.
void Monkey::stopRunningWork()
{
    for (const Workspace* workspace : m_window.tabs().all()) {
        workspace->bench().playback.pause();
        workspace->bench().analysis.stop(LevelAnalysis::Task::Hunt);
        workspace->bench().analysis.stop(LevelAnalysis::Task::Reach);
        if (workspace->session().survey.isRunning())
            workspace->session().survey.clear();
    }
}

Qt::KeyboardModifiers Monkey::anyModifiers()
{
    const QList<Qt::KeyboardModifiers> choices{Qt::ShiftModifier, Qt::ControlModifier, Qt::ControlModifier,
                                               Qt::AltModifier, Qt::ShiftModifier | Qt::ControlModifier};
    return oneIn(3) ? anyOf(choices) : Qt::NoModifier;
}

QPoint Monkey::anyPointOf(const QWidget& widget)
{
    const QPoint point{below(widget.width() + 1), below(widget.height() + 1)};
    // A list's lines are at its top, and a tick box is at the left of its text.
    if (qobject_cast<const QAbstractItemView*>(widget.parentWidget()))
        return {oneIn(4) ? 9 : point.x(), below(point.y() + 1)};
    return widget.inherits("QCheckBox") ? QPoint(8, widget.height() / 2) : point;
}

QWidget& Monkey::anyControlOf(QWidget& part)
{
    QWidgetList controls;
    for (QWidget* control : part.findChildren<QWidget*>()) {
        const auto* list = qobject_cast<QAbstractItemView*>(control->parentWidget());
        const bool isLarge = (list && list->viewport() == control) || qobject_cast<MapView*>(control);
        const bool isFrame = control->parentWidget() == &part && part.inherits("QDockWidget");
        if (control->isVisible() && control->isEnabled() && control->window() == part.window() && !isFrame
            && !control->inherits("QLabel") && !control->layout())
            controls << QWidgetList(isLarge ? 4 : 1, control);
    }
    return controls.empty() || oneIn(30) ? part : *anyOf(controls);
}

void Monkey::planAction()
{
    QWidget* front = popupOrDialog();
    m_planned = front;
    if (m_actionsLeft == 0) {
        front->close();
        return;
    }
    --m_actionsLeft;
    m_window.show(); // after Quit
    if (!QApplication::activePopupWidget() && (front || !QApplication::activeWindow()))
        (front ? front : &m_window)->activateWindow();

    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (auto* files = qobject_cast<QFileDialog*>(dialog))
        chooseFile(*files);
    else if (QWidget* field = dialog ? controlNamed(*dialog, "Engine command") : nullptr)
        chooseEngine(*field);
    else if (auto* menu = qobject_cast<QMenu*>(front))
        useMenu(*menu);
    else if (front && front == dialog)
        useDialog(*dialog);
    else if (front)
        oneIn(4) ? press(Qt::Key_Escape) : usePart(*front);
    else
        useWindow();
}

void Monkey::useWindow()
{
    m_wantedFile.clear();
    if (oneIn(3))
        stopRunningWork();
    const int choice = below(100);
    if (choice < 5)
        return openRarestDialog();
    if (choice < 22)
        return useCanvas();
    if (choice < 26)
        return playSomeFrames();
    if (choice < 29)
        return command(anyOf<QString>({"edit.undo", "edit.redo", "edit.copy", "edit.paste", "edit.delete"}));
    if (choice < 45) {
        // Half the time a menu first, so that the short ones have their turn.
        QList<QAction*> commands =
            oneIn(2) ? m_window.actions() : anyOf(m_window.menuBar()->actions())->menu()->actions();
        commands.removeIf([](const QAction* action) { return action->objectName().isEmpty() || !action->isVisible(); });
        return commands.empty() ? useCanvas() : command(*anyOf(commands));
    }
    if (choice < 53) {
        QWidgetList parts{&m_window.tabs().current().simulation(), m_window.tabs().tabBar(), &m_window};
        for (QWidget* part : m_window.findChildren<QWidget*>()) {
            if (part->isVisible() && (qobject_cast<QToolBar*>(part) || qobject_cast<QDialog*>(part)))
                parts << part;
        }
        return usePart(*anyOf(parts));
    }

    // Properties has the most in it, and shows what the others choose.
    const QList<QDockWidget*> docks = m_window.findChildren<QDockWidget*>();
    const auto pressesOn = [this](const QDockWidget* dock) { return m_coverage[dock->objectName()]; };
    QDockWidget* dock = oneIn(4)   ? m_window.findChild<QDockWidget*>("properties")
                        : oneIn(4) ? std::ranges::min(docks, {}, pressesOn)
                                   : anyOf(docks);
    if (dock->visibleRegion().isEmpty())
        command("panel." + dock->objectName());
    m_steps.emplace_back([this, dock] { usePart(*dock); });
}

void Monkey::useDialog(QDialog& dialog)
{
    const auto* box = dialog.findChild<QDialogButtonBox*>();
    if (!oneIn(dialog.inherits("QMessageBox") || dialog.inherits("QProgressDialog") ? 1 : 6))
        return usePart(dialog);
    m_log("answer " + dialog.windowTitle());
    QAbstractButton* button = box ? anyOf(box->buttons()) : nullptr;
    button && !oneIn(8) ? click(*button, button->rect().center()) : press(Qt::Key_Escape);
}

void Monkey::useMenu(QMenu& menu)
{
    m_log("use the menu " + menu.title());
    if (oneIn(3) || menu.isEmpty())
        press(anyOf<Qt::Key>({Qt::Key_Escape, Qt::Key_Down, Qt::Key_Right, Qt::Key_Return}));
    else
        clickEntry(menu, *anyOf(menu.actions()));
}

void Monkey::usePart(QWidget& part)
{
    QWidget& control = anyControlOf(part);
    for (QWidget* parent = control.parentWidget(); parent; parent = parent->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(parent))
            area->ensureWidgetVisible(&control, 0, 0);
    }
    useControl(control);
}

void Monkey::useControl(QWidget& control)
{
    const QPoint at = anyPointOf(control);
    const Qt::KeyboardModifiers modifiers = anyModifiers();
    const auto log = [&](const QString& what) {
        m_log(QString("%1 at %2, %3 of %4, with %5")
                  .arg(what, QString::number(at.x()), QString::number(at.y()), describedControl(control),
                       QKeySequence(modifiers.toInt()).toString()));
    };
    const auto send = [&](const std::function<void(QWindow*, QPoint)>& event) {
        m_steps.emplace_back([event, at, widget = QPointer(&control)] {
            if (widget && widget->isVisible())
                event(widget->window()->windowHandle(),
                      heldInside(*widget->window()->windowHandle(), widget->mapTo(widget->window(), at)));
        });
    };
    const int choice = qobject_cast<QLineEdit*>(&control) && !oneIn(4) ? 19 : below(20);
    if (choice < 7) {
        log("click");
        drag(control, {at}, oneIn(8) ? Qt::RightButton : Qt::LeftButton, modifiers);
    } else if (choice < 8) {
        log("click, and Ctrl+click");
        click(control, at);
        drag(control, {at}, Qt::LeftButton, Qt::ControlModifier);
    } else if (choice < 10) {
        log("double click");
        send([=](QWindow* window, QPoint point) { QTest::mouseDClick(window, Qt::LeftButton, modifiers, point); });
    } else if (choice < 14) {
        const auto interruption = anyOf<QString>({"Ctrl+Z", "Del", "Esc", "Ctrl+V", "V", "F10", "Ins", "Ctrl+Tab"});
        const bool interrupted = oneIn(5);
        log(interrupted ? "drag across " + interruption : "drag");
        drag(control, {at, anyPointOf(control), anyPointOf(control) * (oneIn(6) ? -2 : 1)},
             oneIn(6) ? anyOf<Qt::MouseButton>({Qt::RightButton, Qt::MiddleButton}) : Qt::LeftButton, modifiers, [&] {
                 if (interrupted)
                     press(QKeySequence(interruption)[0]);
             });
    } else if (choice < 16) {
        log("wheel");
        send([=, turn = QPoint(0, 120 * anyOf<int>({-40, -3, -1, 1, 3, 40}))](QWindow* window, QPoint point) {
            QWheelEvent wheel(point, window->mapToGlobal(point), {}, turn, {}, modifiers, Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(window, &wheel);
        });
    } else if (choice < 19) {
        const auto key = anyOf<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right, Qt::Key_Return,
                                         Qt::Key_Space, Qt::Key_Tab, Qt::Key_Escape, Qt::Key_Delete, Qt::Key_Backspace,
                                         Qt::Key_Home, Qt::Key_End, Qt::Key_PageDown, Qt::Key_F2, Qt::Key_A});
        log(QKeySequence(key).toString() + " after a click");
        click(control, at);
        press(modifiers | key);
    } else {
        const auto text = anyOf<QString>({"", "0", "1", "2", "7", "40", "-3", "0.5", "1e99", "hero", "<b>&%1", "a, b"});
        log(QString("type '%1'").arg(text));
        click(control, at);
        press(Qt::ControlModifier | Qt::Key_A);
        type(text);
        if (!oneIn(3))
            press(oneIn(2) ? Qt::Key_Return : Qt::Key_Tab);
    }
}

void Monkey::useCanvas()
{
    Workspace& workspace = m_window.tabs().current();
    EditCanvas& canvas = workspace.canvas();
    if (oneIn(6))
        command("view.fit");
    if (workspace.document().project() && !oneIn(3))
        return useWorld();
    const std::vector<Entity>& entities = *workspace.document().level().entities;
    if (!entities.empty() && oneIn(4)) {
        const Entity& entity = entities[below(std::ssize(entities))];
        const Vec2 place = intersection(entity.box, canvas.viewport().visible()).centre();
        command("tool.entity");
        m_log("drag the entity " + toQt(entity.name));
        if (canvas.viewport().visible().contains(place)) {
            const QPoint at = canvas.viewport().toScreen(place).toPoint();
            drag(canvas, {at, oneIn(2) ? at : anyPointOf(canvas)}, Qt::LeftButton, anyModifiers());
        }
        return;
    }
    if (oneIn(4))
        return useShapes();
    if (const std::vector<ToolType> tools = builtInTools(); oneIn(2))
        command("tool." + tools[below(std::ssize(tools))].id);
    useControl(canvas);
}

void Monkey::useWorld()
{
    Workspace& workspace = m_window.tabs().current();
    if (!workspace.showsWorld())
        command("world.show");
    m_steps.emplace_back([this, world = QPointer(&workspace.world())] {
        if (!world || !world->isVisible())
            return;
        const WorldLayout layout = world->layoutOfRooms();
        const QRectF room = layout.seenPartOf(below(layout.project().size()));
        if (room.isEmpty() || oneIn(3))
            return usePart(*world->parentWidget()->parentWidget());
        m_log("drag a room, or its corner");
        click(*world, room.center().toPoint());
        drag(*world, {(oneIn(3) ? room.topLeft() : room.center()).toPoint(), anyPointOf(*world)}, Qt::LeftButton,
             anyModifiers());
    });
}

/// Chance alone would seldom finish an outline, or hit a handle.
void Monkey::useShapes()
{
    EditCanvas& canvas = m_window.tabs().current().canvas();
    const std::vector<CollisionShape>& shapes = m_window.tabs().current().document().level().map.collisionShapes();
    if (shapes.empty() || oneIn(3)) {
        command("tool.draw-shape");
        m_log("draw a shape");
        const QList points{anyPointOf(canvas), anyPointOf(canvas), anyPointOf(canvas)};
        if (oneIn(3))
            return drag(canvas, points, Qt::LeftButton, anyModifiers());
        for (const QPoint point : points + QList{oneIn(2) ? points.first() : points.last()})
            click(canvas, point);
        return;
    }
    const std::vector<Vec2>& points = shapes[below(std::ssize(shapes))].points;
    const int index = below(std::ssize(points) - 1);
    const Vec2 place = oneIn(3) ? (points[index] + points[index + 1]) / 2 : points[index];
    command("tool.edit-shapes");
    m_log("drag a handle of a shape");
    if (canvas.viewport().visible().contains(place)) {
        const QPoint at = canvas.viewport().toScreen(place).toPoint();
        click(canvas, at);
        drag(canvas, {at, anyPointOf(canvas)}, oneIn(4) ? Qt::RightButton : Qt::LeftButton, anyModifiers());
    }
}

void Monkey::playSomeFrames()
{
    const auto key = anyOf<Qt::Key>({Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Space, Qt::Key_X});
    command(anyOf<QString>({"run.play", "run.watch", "run.pause", "step.forward", "step.end"}));
    m_log("step, holding " + QKeySequence(key).toString());
    hold(key, true);
    if (oneIn(2))
        press(Qt::ShiftModifier | Qt::Key_F10);
    hold(key, false);
}

void Monkey::openRarestDialog()
{
    const auto pressesIn = [this](const DialogRoute& route) { return m_coverage[route.title]; };
    const DialogRoute route = oneIn(4) ? anyOf(dialogRoutes()) : std::ranges::min(dialogRoutes(), {}, pressesIn);
    if (!route.button.isEmpty() && !m_window.tabs().current().bench().context.tileset())
        return command("example.dungeon");
    command(route.command);
    m_wantedFile = route.file;
    m_steps.emplace_back([this, route] {
        if (QWidget* button = route.button.isEmpty() ? nullptr : controlNamed(m_window, route.button))
            click(*button, button->rect().center());
        for (QDialog* dialog : popupOrDialog() ? QList<QDialog*>() : m_window.findChildren<QDialog*>()) {
            if (dialog->isVisible() && dialog->windowTitle() == route.title)
                usePart(*dialog);
        }
    });
}

void Monkey::chooseFile(QFileDialog& dialog)
{
    const QString name = !m_wantedFile.isEmpty() ? std::exchange(m_wantedFile, {})
                         : dialog.acceptMode() == QFileDialog::AcceptSave && !oneIn(4)
                             ? anyOf<QString>({"new", "new", "new.tmx", "new.tmj", "new.svg", "level.json", ""})
                             : anyOf(m_folder.entryList(QDir::Files) << QString());
    m_log(QString("choose '%1' in %2").arg(name, dialog.windowTitle()));
    auto* field = dialog.findChild<QLineEdit*>("fileNameEdit");
    field->setCompleter(nullptr);
    field->setFocus();
    field->setText(m_folder.absoluteFilePath(name));
    press(name.isEmpty() ? Qt::Key_Escape : Qt::Key_Return);
}

void Monkey::chooseEngine(QWidget& field)
{
    m_log("choose an engine, or cancel");
    static_cast<QLineEdit&>(field).setText(adapterEngine("python3", "engine.py"));
    press(oneIn(3) ? Qt::Key_Return : Qt::Key_Escape);
}

} // namespace tilestep::test
