#include "document/edits/shape_edits.h"
#include "forms.h"
#include "panels/widgets.h"

#include <QToolButton>

namespace tilestep {
namespace {

void addBoundaryRows(Form& form, Document& document, int index)
{
    const auto boundary = [&document, index] { return (*document.level().boundaries)[index]; };
    const auto change = [&document, index](const std::function<void(Boundary&)>& apply) {
        document.edit(Form::tr("Change boundary"), [&](Level& level) { apply(level.boundaries.edit()[index]); });
    };
    form.addHeading(Form::tr("Boundary %1").arg(index + 1));
    form.addText(
        Form::tr("Name"), [=] { return toQt(boundary().name); },
        [=](const QString& name) { change([&](Boundary& changed) { changed.name = name.toStdString(); }); });
    form.addText(
        Form::tr("For group"), [=] { return toQt(boundary().group); },
        [=](const QString& group) { change([&](Boundary& changed) { changed.group = group.toStdString(); }); });
    form.addFlag(
        Form::tr("Leaving it is deadly"), [=] { return boundary().deadly; },
        [=](bool deadly) { change([&](Boundary& changed) { changed.deadly = deadly; }); });
    const auto remove = [&document, index] {
        document.edit(Form::tr("Remove boundary"), [&](Level& level) {
            std::vector<Boundary>& boundaries = level.boundaries.edit();
            boundaries.erase(boundaries.begin() + index);
        });
    };
    form.addRow(sideBySide({smallButton(Form::tr("Remove boundary"), {}, remove), nullptr}));
}

} // namespace

void fillLevelForm(Form& form, const Workbench& bench)
{
    form.addHeading(Form::tr("Level"));
    form.addNote([=] {
        return Form::tr("%1 by %2 cells. Select a tile, an entity or a shape to edit it here.")
            .arg(bench.level().map.cols())
            .arg(bench.level().map.rows());
    });
    form.addPair(
        Form::tr("Tile size"), {.minimum = 1, .maximum = limits::kPixelsPerSide, .whole = true, .unit = "px"},
        [=] { return bench.level().map.tileSize(); },
        [=, &form](Vec2 size) {
            bench.document().edit(
                Form::tr("Change tile size"),
                [&](Level& level) { resizeCells(level.map, floorToInt(size.x), floorToInt(size.y)); }, form.gesture());
        });

    const std::array labels{Form::tr("Pit on the left"), Form::tr("Pit on the right"), Form::tr("Pit above"),
                            Form::tr("Pit below")};
    for (const Side side : kSides) {
        QWidget* flag = form.addFlag(
            labels[static_cast<std::size_t>(side)], [=] { return bench.level().map.pits().has(side); },
            [=](bool open) {
                Contacts pits = bench.level().map.pits();
                pits.set(side, open);
                bench.document().edit(Form::tr("Change edge"), [&](Level& level) { level.map.setPits(pits); });
            });
        form.explain(flag, "edges", Form::tr("This side is open, and what leaves by it dies. Otherwise it is a wall."));
    }
    for (int index = 0; index < std::ssize(*bench.level().boundaries); ++index)
        addBoundaryRows(form, bench.document(), index);
}

} // namespace tilestep
