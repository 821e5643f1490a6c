#include "document/edits/layer_edits.h"
#include "document/edits/picture_edits.h"
#include "forms.h"
#include "panels/widgets.h"
#include "render/art_painter.h"

#include <QToolButton>

namespace tilestep {
namespace {

void addLayerRows(Form& form, EditContext& context)
{
    const auto layer = [&context]() -> const ArtLayer& { return (*context.level().layers)[context.layer()]; };
    const auto change = [&context, &form](const std::function<void(ArtLayer&)>& apply) {
        context.document().edit(
            Form::tr("Change layer"), [&](Level& level) { apply(level.layers.edit()[context.layer()]); },
            form.gesture());
    };
    const auto addText = [&](const QString& label, std::string ArtLayer::*member,
                             const Form::Get<QStringList>& known = {}) {
        QWidget* field = form.textControl(
            label, [=] { return toQt(layer().*member); },
            [=](const QString& text) {
                change([&](ArtLayer& edited) { edited.*member = text.trimmed().toStdString(); });
            },
            known);
        form.addRow(field, label);
        return field;
    };
    const auto addPair = [&](const QString& label, const NumberRange& range, Vec2 ArtLayer::*member) {
        return form.addPair(
            label, range, [=] { return layer().*member; },
            [=](Vec2 value) { change([&](ArtLayer& edited) { edited.*member = value; }); });
    };
    const auto groups = [&context] {
        QStringList names = toQtList(*context.level().layers, &ArtLayer::group);
        names.removeDuplicates();
        return names;
    };
    form.addHeading(Form::tr("Layer"));
    const auto rename = [&context](const QString& name) {
        context.document().edit(Form::tr("Change layer"), [&](Level& level) {
            renameLayer(level, context.layer(), name.trimmed().toStdString());
        });
    };
    form.explain(form.addText(
                     Form::tr("Layer's name"), [=] { return toQt(layer().name); }, rename),
                 "name");
    form.explain(
        addPair(Form::tr("Parallax"), {.minimum = -100, .maximum = 100, .unit = "×"}, &ArtLayer::parallax), "parallax",
        Form::tr(
            "How far it scrolls in play, in x and y. 1 keeps to the map, 0.5 is far off, and 0 stays on the screen."));
    form.explain(addPair(Form::tr("Layer's offset"), kAnyCoordinate, &ArtLayer::offset), "offset",
                 Form::tr("How far all of it is moved when it is drawn."));
    form.explain(addText(Form::tr("In group"), &ArtLayer::group, groups), "group",
                 Form::tr("Layers of one group are folded, hidden, locked and moved together."));
    form.explain(addText(Form::tr("Tint"), &ArtLayer::tint), "tint",
                 Form::tr("A colour such as #8090ff, which multiplies its own."));
}

} // namespace

void fillLayerForm(Form& form, const Workbench& bench)
{
    addLayerRows(form, bench.context);
}

void fillPictureForm(Form& form, const Workbench& bench)
{
    EditContext& context = bench.context;
    const auto picture = [&context]() -> const Decal& { return context.selectedPicture(); };
    const auto change = [&context, &form](const std::function<void(Decal&)>& apply) {
        context.editPicture(Form::tr("Change picture"), apply, form.gesture());
    };
    const auto button = [&form](const QString& text, const QString& icon, const std::function<void()>& action) {
        return smallButton(text, icon, [&form, action] { form.commitAsOneStep(action); });
    };
    const auto turn = [=](Flips flips) { return [=] { change([=](Decal& decal) { turnPicture(decal, flips); }); }; };
    const auto ownSize = [=] {
        const QImage image = picture().tile != 0
                                 ? artImage(bench.level(), bench.images, ArtCell::unpack(picture().tile))
                                 : bench.images.decal(picture());
        return image.isNull() ? picture().box.size() : Pixel{image.width(), image.height()}.corner();
    };
    const auto fillMap = [=] {
        const Vec2 size = ownSize();
        const Box map = bench.level().map.bounds();
        change([&](Decal& decal) {
            decal.box = {0, 0, std::max(std::round(size.x * map.h / size.y), 1.0), std::max(map.h, 1.0)};
            decal.rotation = 0;
            decal.repeatsX = true;
        });
    };

    form.addHeading(Form::tr("Picture"));
    form.addRow(sideBySide({button(Form::tr("Flip horizontally"), "flip-x", turn(ArtCell::kFlipX)),
                            button(Form::tr("Flip vertically"), "flip-y", turn(ArtCell::kFlipY)),
                            button(Form::tr("Bring forward"), "up", [&context] { restackSelectedPicture(context, 1); }),
                            button(Form::tr("Send back"), "down", [&context] { restackSelectedPicture(context, -1); }),
                            nullptr}));
    form.addRow(sideBySide(
        {button(Form::tr("Fill the map"), {}, fillMap),
         button(Form::tr("Its own size"), {},
                [=] { change([size = ownSize()](Decal& decal) { reshapePicture(decal, size, decal.rotation, {}); }); }),
         nullptr}));
    form.explain(form.addPair(
                     Form::tr("Position"), kAnyCoordinate, [=] { return picture().box.position(); },
                     [=](Vec2 corner) { change([=](Decal& decal) { decal.box = decal.box.at(corner); }); }),
                 "box");
    form.explain(
        form.addPair(
            Form::tr("Size"), {.minimum = 0.001, .unit = "px"}, [=] { return picture().box.size(); },
            [=](Vec2 size) { change([=](Decal& decal) { reshapePicture(decal, size, decal.rotation, {}); }); }),
        "box");
    form.explain(form.addNumber(
                     Form::tr("Rotation"), {.minimum = -360, .maximum = 360, .unit = "°"},
                     [=] { return picture().rotation; },
                     [=](double degrees) {
                         change([=](Decal& decal) { reshapePicture(decal, decal.box.size(), degrees, {0.5, 0.5}); });
                     }),
                 "rotation", Form::tr("Clockwise. One that repeats is not turned."));
    form.explain(form.addNumber(
                     Form::tr("Picture's opacity"), {.maximum = 1, .sliderTo = 1}, [=] { return picture().opacity; },
                     [=](double opacity) { change([=](Decal& decal) { decal.opacity = opacity; }); }),
                 "opacity");
    const auto addRepeat = [&](const QString& label, const char* key, bool Decal::*member) {
        form.explain(form.addFlag(
                         label, [=] { return picture().*member; },
                         [=](bool repeats) { change([=](Decal& decal) { decal.*member = repeats; }); }),
                     key);
    };
    addRepeat(Form::tr("Repeats across the map"), "repeat_x", &Decal::repeatsX);
    addRepeat(Form::tr("Repeats down the map"), "repeat_y", &Decal::repeatsY);
    addLayerRows(form, context);
}

} // namespace tilestep
