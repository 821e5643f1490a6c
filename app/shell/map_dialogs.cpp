#include "map_dialogs.h"

#include "document/edits/entity_edits.h"
#include "document/edits/layer_edits.h"
#include "document/edits/reshape.h"
#include "formats/import/hero.h"
#include "formats/strings.h"
#include "panels/forms/form.h"
#include "panels/widgets.h"
#include "tools/long_work.h"

#include <QButtonGroup>
#include <QDialogButtonBox>
#include <QGridLayout>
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

} // namespace

std::optional<Level> askForNewLevel(QWidget* parent, const Rules& rules)
{
    Cell size{30, 18};
    int tileSize = 16;
    int game = 0;
    const std::vector<const ControllerType*> heroes = heroTypes(rules);
    QStringList labels;
    for (const ControllerType* type : heroes)
        labels << toQt(type->label.empty() ? type->name : type->label);
    const bool accepted = askInForm(parent, Form::tr("New Level"), [&](Form& form) {
        addWholeNumber(form, Form::tr("Columns"), kMapSide, size.col);
        addWholeNumber(form, Form::tr("Rows"), kMapSide, size.row);
        addWholeNumber(form, Form::tr("Tile size"),
                       {.minimum = 1, .maximum = limits::kPixelsPerSide, .whole = true, .live = true}, tileSize);
        form.addChoice(
            Form::tr("Hero"), labels, [&] { return game; }, [&](int index) { game = index; });
    });
    return accepted ? std::optional(blankLevel(size, tileSize, heroes[game]->name, rules)) : std::nullopt;
}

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
        editWithProgress(document, Form::tr("Resize map"),
                         [=](Level& level) { reframe(level, anchoredRange(level.map, size, anchor)); });
}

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

} // namespace tilestep
