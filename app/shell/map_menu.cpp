#include "document/edits/layer_edits.h"
#include "document/edits/picture_edits.h"
#include "document/edits/reshape.h"
#include "document/edits/rule_learning.h"
#include "formats/import/hero.h"
#include "formats/tiling/rule_painting.h"
#include "menus.h"
#include "panels/dialogs/sheet_dialogs.h"
#include "panels/forms/form.h"
#include "panels/widgets.h"
#include "tools/long_work.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QMainWindow>
#include <QMenu>
#include <QRadioButton>

namespace tilestep {
namespace {

constexpr NumberRange kMapSide{.minimum = 1, .maximum = limits::kCellsPerSide, .whole = true, .live = true};

bool askInForm(QWidget* parent, const QString& title, const std::function<void(Form&)>& fill)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    dialog.setMinimumWidth(340);
    auto* form = new Form;
    fill(*form);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(form);
    layout->addWidget(dialogButtons(&dialog));
    return dialog.exec() == QDialog::Accepted;
}

void addWholeNumber(Form& form, const QString& label, const NumberRange& range, int& value)
{
    form.addNumber(
        label, range, [&value] { return value; }, [&value](double typed) { value = static_cast<int>(typed); });
}

QWidget* anchorPicker(Vec2& anchor)
{
    const std::array names{Form::tr("Top left"),    Form::tr("Top"),    Form::tr("Top right"),
                           Form::tr("Left"),        Form::tr("Centre"), Form::tr("Right"),
                           Form::tr("Bottom left"), Form::tr("Bottom"), Form::tr("Bottom right")};
    auto* picker = new QWidget;
    auto* grid = new QGridLayout(picker);
    grid->setColumnStretch(3, 1);
    for (const Cell cell : CellRange{{0, 0}, {2, 2}}) {
        const Vec2 place{cell.col / 2.0, cell.row / 2.0};
        auto* button = new QRadioButton;
        button->setAccessibleName(names[cell.row * 3 + cell.col]);
        button->setToolTip(button->accessibleName());
        button->setChecked(place == anchor);
        QObject::connect(button, &QRadioButton::clicked, picker, [&anchor, place] { anchor = place; });
        grid->addWidget(button, cell.row, cell.col);
    }
    return picker;
}

/// Asks for a size and an anchor, and resizes the level.
void askToResize(QWidget* parent, Document& document)
{
    Cell size{std::max(document.level().map.cols(), 1), std::max(document.level().map.rows(), 1)};
    Vec2 anchor;
    const bool accepted = askInForm(parent, Form::tr("Resize Map"), [&](Form& form) {
        addWholeNumber(form, Form::tr("Columns"), kMapSide, size.col);
        addWholeNumber(form, Form::tr("Rows"), kMapSide, size.row);
        form.addRow(anchorPicker(anchor), Form::tr("Keep in place"));
    });
    if (accepted)
        reframeWithProgress(document, document.room(), Form::tr("Resize map"),
                            anchoredRange(document.level().map, size, anchor));
}

/// Asks for two ids, and replaces one with the other everywhere.
void askToReplaceId(QWidget* parent, EditContext& context)
{
    constexpr NumberRange kAnyId{.minimum = INT32_MIN, .maximum = INT32_MAX, .whole = true, .live = true};
    TileId from = context.tileId();
    TileId to = 0;
    const bool accepted = askInForm(parent, Form::tr("Replace Id"), [&](Form& form) {
        addWholeNumber(form, Form::tr("Replace id"), kAnyId, from);
        addWholeNumber(form, Form::tr("With id"), kAnyId, to);
        form.addNote([] { return Form::tr("In every cell, and in every sheet tile that names it."); });
    });
    if (accepted)
        editWithProgress(context.document(), Form::tr("Replace id"), [=](Level& level) { replaceId(level, from, to); });
}

void makeRulesFromSelection(const Shell& shell)
{
    struct Learned {
        Level level;
        Result<int> layer = 0;
        std::size_t uncovered = 0;
    };
    EditContext& context = shell.bench().context;
    const auto learn = [before = context.level(), cells = context.cells(), id = context.tileId()](const KeepGoing&) {
        Learned learned{before};
        learned.layer = learnTileRules(learned.level, cells, id == 0 ? 1 : id);
        if (learned.layer) {
            followTileRules(before, learned.level);
            learned.uncovered = uncoveredCells(learned.level, *learned.layer, before.map.range()).size();
        }
        return learned;
    };
    const auto learned = runLongWork(QMenu::tr("Making rules…"), learn);
    if (!learned)
        return;
    if (!learned->layer)
        return emit context.notice(toQt(learned->layer.error().cause));
    context.document().replace(QMenu::tr("Make rules"), learned->level);
    context.selectCells({});
    context.setLayer(kCollisionLayer);
    context.chooseRule(*learned->layer);
    shell.settings.chooseTool(learned->uncovered > 0 ? "fix-rules" : "brush");
    emit context.notice(
        learned->uncovered == 0
            ? QMenu::tr("The example covers every cell. Paint collision, and the art follows.")
            : QMenu::tr("Cells unlike any in the example are crossed (%1). Choose a tile, and click one.")
                  .arg(learned->uncovered));
}

/// Asks for an image, and adds it at the map's corner on a layer of its own, or else in the middle of the view.
void askForPicture(const Shell& shell, bool asLayer)
{
    const Workbench& bench = shell.bench();
    const QString path = askForImage(&shell.window, Form::tr("Choose Picture"), bench.document().path());
    if (path.isEmpty())
        return;
    const QImage image = bench.images.image(path.toStdString());
    if (image.isNull())
        return showError(&shell.window, fileError(path, "this is no image that can be read"));
    Decal decal{.box = Box::between({}, Pixel{image.width(), image.height()}.corner()), .image = path.toStdString()};
    shell.settings.chooseTool("edit-pictures");
    shell.workspace().showWorld(false);
    if (asLayer)
        return addImageLayer(bench.context, QFileInfo(path).completeBaseName().toStdString(), decal);
    const Vec2 corner = shell.workspace().canvas().viewport().visible().centre() - decal.box.size() / 2;
    decal.box = decal.box.at(limits::clamped(Vec2{std::round(corner.x), std::round(corner.y)}));
    addPicture(bench.context, Form::tr("Add picture"), decal);
}

/// The selected cells' bounds, or the cell at the pointer.
CellRange targetedCells(const Shell& shell)
{
    const Cell pointed = shell.workspace().canvas().lastPointer().cell;
    const CellSet& selected = shell.bench().context.cells();
    return (selected.empty() ? CellRange{pointed, pointed} : selected.bounds())
        .clippedTo(shell.bench().level().map.range());
}

} // namespace

std::optional<Level> askForNewLevel(QWidget* parent, const Rules& rules, const QString& title)
{
    Cell size{30, 18};
    int tileSize = 16;
    int game = 0;
    const std::vector<const ControllerType*> heroes = heroTypes(rules);
    QStringList labels;
    for (const ControllerType* type : heroes)
        labels << toQt(type->label.empty() ? type->name : type->label);
    const bool accepted = askInForm(parent, title, [&](Form& form) {
        addWholeNumber(form, Form::tr("Columns"), kMapSide, size.col);
        addWholeNumber(form, Form::tr("Rows"), kMapSide, size.row);
        addWholeNumber(form, Form::tr("Tile size"),
                       {.minimum = 1, .maximum = limits::kPixelsPerSide, .whole = true, .live = true}, tileSize);
        form.addChoice(
            Form::tr("Hero"), labels, [&] { return game; }, [&](int index) { game = index; });
    });
    return accepted ? std::optional(blankLevel(size, tileSize, heroes[game]->name, rules)) : std::nullopt;
}

void addMapMenu(const Shell& shell)
{
    ActionRegistry& actions = shell.actions;
    QMenu* menu = shell.addMenu(QMenu::tr("&Map"));
    actions.add(menu, {"map.properties", QMenu::tr("Level &Properties")},
                [shell] { shell.bench().context.showLevel(); });
    actions.add(menu, {"map.add_tileset", QMenu::tr("Add &Tileset…")},
                [shell] { addTilesetFromImage(&shell.window, shell.bench()); });
    actions.add(menu, {"map.add_image_layer", QMenu::tr("Add Image &Layer…")}, [shell] { askForPicture(shell, true); });
    actions.add(menu, {"map.add_picture", QMenu::tr("Add Pict&ure…")}, [shell] { askForPicture(shell, false); });
    actions.add(menu, {"map.replace", QMenu::tr("Replace &Id…"), "Ctrl+H"},
                [shell] { askToReplaceId(&shell.window, shell.bench().context); });
    actions.add(menu, {"map.reset_collision", QMenu::tr("Reset Collision from &Art")}, [shell] {
        editWithProgress(shell.bench().document(), QMenu::tr("Reset collision"),
                         [selected = shell.bench().context.cells()](Level& level) {
                             resetCollisionFromArt(
                                 level, [&](Cell cell) { return selected.empty() || selected.contains(cell); });
                         });
    });

    menu->addSeparator();
    actions.add(menu, {"map.make_rules", QMenu::tr("&Make Rules from Selection")},
                [shell] { makeRulesFromSelection(shell); });
    actions.add(menu, {"map.tile_rules", QMenu::tr("&Edit Tile Rules"), "Shift+U"},
                [shell] { shell.docks.showTall("tile_rules"); });

    menu->addSeparator();
    actions.add(menu, {"map.resize", QMenu::tr("&Resize…")},
                [shell] { askToResize(&shell.window, shell.bench().document()); });
    actions.add(menu, {"map.crop", QMenu::tr("&Crop to Selection")}, [shell] {
        const CellRange range = shell.bench().context.cells().bounds();
        if (range.empty())
            emit shell.tabs.notice(QMenu::tr("First select the cells to keep (R)."));
        else
            reframeWithProgress(shell.bench().document(), shell.bench().document().room(), QMenu::tr("Crop"), range);
    });
    const auto addLineCommand = [&](const ActionRegistry::Spec& spec, Axis axis,
                                    void (*change)(Level&, Axis, int, int)) {
        actions.add(menu, spec, [=] {
            if (const CellRange range = targetedCells(shell); range.empty())
                emit shell.tabs.notice(QMenu::tr("First select a cell (R), or point at one."));
            else
                editWithProgress(shell.bench().document(), spec.text, [=](Level& level) {
                    change(level, axis, range.first[axis], range.last[axis] - range.first[axis] + 1);
                });
        });
    };
    addLineCommand({"map.insert_rows", QMenu::tr("Insert Rows"), "Ins"}, Axis::Y, insertLines);
    addLineCommand({"map.insert_columns", QMenu::tr("Insert Columns"), "Alt+Ins"}, Axis::X, insertLines);
    addLineCommand({"map.delete_rows", QMenu::tr("Delete Rows"), "Ctrl+Del"}, Axis::Y, deleteLines);
    addLineCommand({"map.delete_columns", QMenu::tr("Delete Columns"), "Alt+Del"}, Axis::X, deleteLines);
}

} // namespace tilestep
