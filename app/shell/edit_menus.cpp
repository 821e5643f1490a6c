#include "document/edits/clipping.h"
#include "document/edits/entity_edits.h"
#include "document/edits/picture_edits.h"
#include "document/edits/presets.h"
#include "menus.h"
#include "panels/type_palette.h"
#include "tools/long_work.h"
#include "tools/tool_types.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace tilestep {
namespace {

bool copyToClipboard(const EditContext& context)
{
    auto data = copySelection(context, asLongWork(QMenu::tr("Copying…")));
    const bool copied = data != nullptr;
    if (copied)
        QGuiApplication::clipboard()->setMimeData(data.release());
    return copied;
}

/// Deletes the selected cells, or if there are none, the selected picture, entities or shapes.
void deleteSelection(EditContext& context)
{
    if (context.cells().empty() && context.picture())
        return deleteSelectedPicture(context);
    if (context.cells().empty())
        return context.shapes().empty() ? deleteSelectedEntities(context) : deleteSelectedShapes(context);
    paintWithProgress(context, QMenu::tr("Delete cells"),
                      [](LayerPainter& painter, const KeepGoing&) { painter.eraseSelection(); });
}

void addSavedStampCommands(const Shell& shell, QMenu* menu)
{
    shell.actions.add(menu, {"stamp.save", QMenu::tr("Save Stamp"), "Ctrl+Shift+B"}, [shell] {
        if (shell.settings.stamps().add(shell.bench().context, shell.bench().images))
            shell.layouts.reveal("stamps");
    });
    QMenu* saved = menu->addMenu(QMenu::tr("Saved Stamps"));
    for (int number = 1; number <= 9; ++number)
        shell.actions.add(
            saved,
            {QString("stamp.use_%1").arg(number), QMenu::tr("Use Stamp %1").arg(number), QString::number(number)},
            [shell, number] { shell.settings.useStamp(number - 1, shell.bench().context); });
}

void addBrushCommands(const Shell& shell, QMenu* menu)
{
    const auto addTurn = [&](const ActionRegistry::Spec& spec, Flips flips) {
        shell.actions.add(menu, spec, [shell, flips] {
            if (shell.settings.values().tool.contains("picture") && shell.bench().context.picture())
                return shell.bench().context.editPicture(QMenu::tr("Turn picture"),
                                                         [flips](Decal& decal) { turnPicture(decal, flips); });
            if (shell.settings.values().tool == "edit-shapes" && !shell.bench().context.shapes().empty())
                return turnSelectedShapes(shell.bench().context, flips);
            const auto turn = [flips, stamp = shell.bench().context.stamp()](const KeepGoing&) {
                return stamp.turned(flips);
            };
            if (const auto turned = runLongWork(QMenu::tr("Turning the stamp…"), turn))
                shell.bench().context.setStamp(*turned);
        });
    };
    addTurn({"stamp.flip_x", QMenu::tr("Flip Stamp Horizontally"), "X", "flip-x"}, ArtCell::kFlipX);
    addTurn({"stamp.flip_y", QMenu::tr("Flip Stamp Vertically"), "Y", "flip-y"}, ArtCell::kFlipY);
    addTurn({"stamp.rotate_right", QMenu::tr("Rotate Stamp Right"), "Z", "rotate"}, kRotateRight);
    addTurn({"stamp.rotate_left", QMenu::tr("Rotate Stamp Left"), "Shift+Z"}, kRotateLeft);
    addSavedStampCommands(shell, menu);
    using Values = EditorSettings::Values;
    shell.addSetting(menu, {"stamp.random", QMenu::tr("Random Tiles from Stamp"), "D", "random"},
                     [](Values& values) -> bool& { return values.toolOptions.random; });
    const auto addWidth = [&](const ActionRegistry::Spec& spec, int step) {
        shell.actions.add(menu, spec, [shell, step] {
            constexpr int kWidest = 16;
            const int width = std::clamp(shell.settings.values().toolOptions.width + step, 1, kWidest);
            shell.settings.change([width](Values& values) { values.toolOptions.width = width; });
            emit shell.tabs.notice(QMenu::tr("Brush: %1 by %1 cells").arg(width));
        });
    };
    addWidth({"brush.wider", QMenu::tr("Wider Brush"), "Shift+B"}, 1);
    addWidth({"brush.narrower", QMenu::tr("Narrower Brush"), "Alt+B"}, -1);
}

} // namespace

void addEditMenu(const Shell& shell)
{
    ActionRegistry& actions = shell.actions;
    QMenu* menu = shell.addMenu(QMenu::tr("&Edit"));
    QUndoGroup& history = shell.tabs.undoGroup();
    QAction* undo =
        actions.add(menu, {"edit.undo", QMenu::tr("&Undo"), "Ctrl+Z", "undo"}, [&history] { history.undo(); });
    QAction* redo = actions.add(menu, {"edit.redo", QMenu::tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", "redo"},
                                [&history] { history.redo(); });
    undo->setEnabled(false);
    redo->setEnabled(false);
    QObject::connect(&history, &QUndoGroup::canUndoChanged, undo, &QAction::setEnabled);
    QObject::connect(&history, &QUndoGroup::canRedoChanged, redo, &QAction::setEnabled);

    menu->addSeparator();
    // In the world view these act on rooms, or not at all.
    const auto add = [&](const ActionRegistry::Spec& spec, const std::function<void(RoomSelection&)>& onRooms,
                         const std::function<void()>& onLevel) {
        actions.add(menu, spec, [=] {
            if (!shell.workspace().showsWorld())
                onLevel();
            else if (onRooms)
                onRooms(shell.workspace().session().rooms);
            else
                emit shell.tabs.notice(QMenu::tr("Rooms do not go on the clipboard. Ctrl+D duplicates them."));
        });
    };
    add({"edit.cut", QMenu::tr("Cu&t"), "Ctrl+X"}, {}, [shell] {
        if (copyToClipboard(shell.bench().context))
            deleteSelection(shell.bench().context);
    });
    add({"edit.copy", QMenu::tr("&Copy"), "Ctrl+C"}, {}, [shell] { copyToClipboard(shell.bench().context); });
    add({"edit.paste", QMenu::tr("&Paste"), "Ctrl+V"}, {}, [shell] {
        const QMimeData* data = QGuiApplication::clipboard()->mimeData();
        if (data && paste(shell.bench().context, *data, asLongWork(QMenu::tr("Pasting…"))))
            shell.settings.chooseTool("brush");
    });
    add({"edit.delete", QMenu::tr("&Delete"), "Del"}, &RoomSelection::remove,
        [shell] { deleteSelection(shell.bench().context); });
    add({"edit.duplicate", QMenu::tr("Duplicat&e"), "Ctrl+J; Ctrl+D"}, &RoomSelection::duplicate, [shell] {
        EditContext& context = shell.bench().context;
        if (context.picture()) {
            Decal copy = context.selectedPicture();
            copy.box = heldWithinLimits(copy.box.moved({context.level().map.tileSize().x, 0}));
            return addPicture(context, QMenu::tr("Duplicate picture"), copy);
        }
        if (!context.shapes().empty())
            return addSelectedCopies(context, QMenu::tr("Duplicate shapes"), selectedShapes(context));
        addSelectedCopies(context, QMenu::tr("Duplicate entities"), entitiesNamed(context.level(), context.entities()));
    });

    menu->addSeparator();
    add({"edit.select_all", QMenu::tr("Select &All"), "Ctrl+A"}, &RoomSelection::selectAll, [shell] {
        const CellRange map = shell.bench().level().map.range();
        if (const auto all =
                runLongWork(QMenu::tr("Selecting…"), [map](const KeepGoing&) { return CellSet(map, map); }))
            shell.bench().context.selectCells(*all);
    });
    add(
        {"edit.select_none", QMenu::tr("Select &None"), "Ctrl+Shift+A"}, [](RoomSelection& rooms) { rooms.select({}); },
        [shell] { shell.bench().context.selectNothing(); });
}

void addToolsMenu(const Shell& shell)
{
    QMenu* menu = shell.addMenu(QMenu::tr("&Tools"));
    for (const ToolType& type : shell.catalog.tools) {
        QAction* action = shell.actions.addToggle(menu, {"tool." + type.id, type.name, type.shortcut, type.id}, false,
                                                  [shell, id = type.id](bool) {
                                                      shell.settings.chooseTool(id);
                                                      shell.workspace().showWorld(false);
                                                  });
        shell.tickWhen(action, [id = type.id](const EditorSettings::Values& values) { return values.tool == id; });
    }

    QMenu* place = menu->addMenu(QMenu::tr("Place"));
    for (bool reacting = false; const Preset& preset : presetsOf(shell.catalog.rules)) {
        if (std::exchange(reacting, preset.reacts) != preset.reacts)
            place->addSeparator();
        shell.actions.add(place, {"place." + toQt(preset.id), toQt(preset.label)}, [shell, id = preset.id] {
            shell.settings.choosePreset(id);
            shell.workspace().showWorld(false);
        });
    }

    shell.actions.add(menu, {"type.new", QMenu::tr("New Entity Type")}, [shell] { startBlankType(shell.bench()); });
    shell.actions.add(menu, {"type.make", QMenu::tr("Make Type from Entity")},
                      [shell] { startTypeFromSelection(shell.bench()); });
    shell.actions.add(menu, {"type.edit", QMenu::tr("Edit Entity Type")},
                      [shell] { showTypeOfSelection(shell.bench()); });

    menu->addSeparator();
    addBrushCommands(shell, menu->addMenu(QMenu::tr("Stamp and Brush")));
    shell.addSetting(menu, {"entities.snap", QMenu::tr("Snap to Half Tiles")},
                     [](EditorSettings::Values& values) -> bool& { return values.toolOptions.snap; });
    shell.addSetting(menu, {"view.jump_arcs", QMenu::tr("Jump Arcs"), "J", "jump-arcs"},
                     [](EditorSettings::Values& values) -> bool& { return values.jumpArcs; });
}

} // namespace tilestep
