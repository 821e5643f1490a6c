#include "menus.h"
#include "panels/level_models.h"
#include "panels/widgets.h"
#include "tools/tool_types.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace tilestep {
namespace {

/// An empty id is a separator.
QToolBar* addToolBar(const Shell& shell, const QString& id, const QString& title, const QStringList& actionIds)
{
    QToolBar* bar = shell.window.addToolBar(title);
    bar->setObjectName(id);
    bar->setIconSize({18, 18});
    for (const QString& actionId : actionIds)
        actionId.isEmpty() ? void(bar->addSeparator()) : bar->addAction(shell.actions.action(actionId));
    return bar;
}

QComboBox* addChoiceTo(QToolBar* bar, const QString& name, const QStringList& choices)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->addItems(choices);
    bar->addWidget(box);
    return box;
}

/// A button for each layout, in the corner of the menu bar.
void addLayoutButtons(const Shell& shell)
{
    const auto button = [&](const QString& id, const QString& text) {
        QAction* action = shell.actions.action(id);
        QToolButton* added = smallButton(text, {}, [action] { action->trigger(); });
        added->setAccessibleName(action->iconText());
        added->setToolTip(action->toolTip());
        added->setAutoRaise(true);
        added->setCheckable(true);
        added->setFocusPolicy(Qt::NoFocus);
        QObject::connect(&shell.layouts, &Layouts::changed, added, [=] { added->setChecked(action->isChecked()); });
        return added;
    };
    shell.window.menuBar()->setCornerWidget(
        sideBySide({button("layout.design", QToolBar::tr("Design")), button("layout.debug", QToolBar::tr("Debug")),
                    button("layout.play", QToolBar::tr("Play"))}));
}

QString statusText(Workspace& workspace)
{
    const Workbench& bench = workspace.bench();
    const Pointer& pointer = workspace.canvas().lastPointer();
    QStringList parts;
    if (workspace.canvas().hasPointer()) {
        parts << QLabel::tr("cell %1, %2").arg(pointer.cell.col).arg(pointer.cell.row)
              << QLabel::tr("pixel %1, %2").arg(floorToInt(pointer.at.x)).arg(floorToInt(pointer.at.y))
              << QLabel::tr("tile %1").arg(idLabel(bench.level().map, bench.level().map.at(pointer.cell)).left(24));
    }
    const double percent = 100 * workspace.activeView().viewport().zoom;
    parts << QLabel::tr("zoom %1%").arg(percent, 0, 'f', std::max(-floorToInt(std::log10(percent)), 0))
          << QLabel::tr("frame %1 of %2").arg(bench.playback.frame()).arg(bench.playback.lastFrame());
    parts << (workspace.simulation().hasFocus()    ? QLabel::tr("keys: simulation")
              : workspace.canvas().hasFocus()      ? QLabel::tr("keys: canvas")
              : workspace.editingView().hasFocus() ? QLabel::tr("keys: world")
                                                   : QLabel::tr("keys: panel"));
    return parts.join("  ·  ");
}

} // namespace

void addToolBars(const Shell& shell)
{
    addLayoutButtons(shell);
    QStringList tools;
    for (const ToolType& type : shell.catalog.tools)
        tools << "tool." + type.id;
    QToolBar* editing = addToolBar(shell, "tools", QToolBar::tr("Tools"),
                                   QStringList{"file.save", "edit.undo", "edit.redo", "", "world.show"} + tools
                                       + QStringList{"", "stamp.random", "view.jump_arcs"});
    QAction* world = shell.actions.action("world.show");
    world->setIconText(QToolBar::tr("World"));
    static_cast<QToolButton*>(editing->widgetForAction(world))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    QToolBar* run =
        addToolBar(shell, "run", QToolBar::tr("Run"),
                   {"run.play", "", "step.start", "run.reverse", "step.back", "run.pause", "step.forward", "step.end"});
    QStringList speeds;
    for (const double speed : Playback::kSpeeds)
        speeds << (speed < 1 ? QString("1/%1×").arg(1 / speed) : QString("%1×").arg(speed));
    QComboBox* speed = addChoiceTo(run, QToolBar::tr("Playback speed"), speeds);
    QObject::connect(speed, &QComboBox::activated, speed,
                     [shell](int index) { shell.bench().playback.setSpeed(Playback::kSpeeds[index]); });
    QObject::connect(&shell.tabs, &LevelTabs::statusChanged, speed, [shell, speed] {
        speed->setCurrentIndex(static_cast<int>(std::ranges::find(Playback::kSpeeds, shell.bench().playback.speed())
                                                - Playback::kSpeeds.begin()));
    });

    QToolBar* overlays =
        addToolBar(shell, "overlays", QToolBar::tr("Overlays"),
                   {"overlay.boxes", "overlay.substeps", "overlay.masks", "overlay.contacts", "overlay.trail"});
    QComboBox* look = addChoiceTo(overlays, QToolBar::tr("Show"),
                                  {QToolBar::tr("Art"), QToolBar::tr("Collision"), QToolBar::tr("Both")});
    const auto showLook = [shell, look] { look->setCurrentIndex(static_cast<int>(shell.settings.values().look.map)); };
    QObject::connect(look, &QComboBox::activated, look, [shell](int index) {
        shell.settings.change(
            [index](EditorSettings::Values& values) { values.look.map = static_cast<MapLook>(index); });
    });
    QObject::connect(&shell.settings, &EditorSettings::changed, look, showLook);
    showLook();
}

void addStatusBar(const Shell& shell)
{
    QStatusBar* bar = shell.window.statusBar();
    QLabel* hint = plainLabel();
    QLabel* status = plainLabel();
    hint->setWordWrap(false);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status->setWordWrap(false);
    status->setAccessibleName(QLabel::tr("Status"));
    bar->addWidget(hint, 1);
    bar->addPermanentWidget(status);

    const auto showHint = [shell, hint, types = shell.catalog.tools] {
        if (shell.layouts.current() == WindowLayout::Play)
            return hint->setText(QLabel::tr("F5 plays and F9 pauses. F11 fills the screen, and Esc goes back."));
        hint->setText(shell.tabs.count() > 0 && shell.workspace().showsWorld()
                          ? QLabel::tr("Drag a room to move it, or an edge to resize it. Click beside one to add "
                                       "another. Double-click to edit.")
                          : std::ranges::find(types, shell.settings.values().tool, &ToolType::id)->hint);
    };
    const auto showStatus = [shell, status] {
        if (shell.tabs.count() > 0)
            status->setText(statusText(shell.workspace()));
    };
    QObject::connect(&shell.settings, &EditorSettings::changed, hint, showHint);
    QObject::connect(&shell.tabs, &LevelTabs::statusChanged, hint, showHint);
    QObject::connect(&shell.layouts, &Layouts::changed, hint, showHint);
    QObject::connect(&shell.tabs, &LevelTabs::statusChanged, status, showStatus);
    QObject::connect(qApp, &QApplication::focusChanged, &shell.tabs, showStatus, Qt::QueuedConnection);
    QObject::connect(&shell.tabs, &LevelTabs::notice, bar,
                     [bar](const QString& text) { bar->showMessage(text, 8000); });
    showHint();
}

} // namespace tilestep
