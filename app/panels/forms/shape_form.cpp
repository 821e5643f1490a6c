#include "forms.h"
#include "panels/widgets.h"
#include "tile_shapes_editor.h"

#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

#include <QToolButton>

namespace tilestep {
namespace {

/// Reads one collision shape, and changes it with any others that are selected.
struct ShapeAccess {
    Form::Get<CollisionShape> shape;
    std::function<void(const std::function<void(CollisionShape&)>&)> change;

    template <typename T>
    [[nodiscard]] auto get(T CollisionShape::*member) const
    {
        return [*this, member] { return shape().*member; };
    }
    template <typename T>
    [[nodiscard]] auto set(T CollisionShape::*member) const
    {
        return [*this, member](const T& value) { change([&](CollisionShape& changed) { changed.*member = value; }); };
    }
};

Result<std::vector<Vec2>> typedPoints(const QString& text, std::size_t least)
{
    return guarded([&] {
        const Value typed = orThrow(parseJson(text.toStdString())).root;
        const Field list(typed, "points");
        std::vector<Vec2> points;
        for (const Field& point : list.elements())
            points.push_back(point.point());
        if (points.size() < least)
            list.expected("at least " + std::to_string(least) + " points");
        return points;
    });
}

void addOutlineRows(Form& form, const ShapeAccess& access)
{
    const auto fitTo = [access](const Box& box) {
        access.change([&](CollisionShape& shape) { fitShapeTo(shape, box); });
    };
    form.addPair(
        Form::tr("Position"), kAnyCoordinate, [=] { return access.shape().bounds().position(); },
        [=](Vec2 position) { fitTo(access.shape().bounds().at(position)); });
    form.addPair(
        Form::tr("Size"), {.unit = "px"}, [=] { return access.shape().bounds().size(); },
        [=](Vec2 size) {
            // A flattened shape could not be stretched again.
            const Box old = access.shape().bounds();
            fitTo({old.x, old.y, size.x > 0 ? size.x : old.w, size.y > 0 ? size.y : old.h});
        });
    form.addText(
        Form::tr("Points"), [=] { return toQt(toJsonLine(Value::arrayOf(access.shape().points))); },
        [=, &form](const QString& text) {
            if (const auto points = typedPoints(text, access.shape().isLine ? 2 : 3))
                access.set (&CollisionShape::points)(*points);
            else
                emit form.refused(toQt(points.error().message()));
        });
}

void addRoleRows(Form& form, const ShapeAccess& access, const QString& blocksLabel)
{
    form.addChoice(
        Form::tr("Role"), {Form::tr("Solid"), Form::tr("One-way"), Form::tr("Ladder"), Form::tr("Deadly")},
        [=] { return static_cast<int>(access.shape().role); },
        [=](int index) { access.set (&CollisionShape::role)(static_cast<CollisionShape::Role>(index)); });
    form.addFlag(
        Form::tr("Closed, with an inside"), [=] { return !access.shape().isLine; },
        [=, &form](bool isClosed) {
            if (isClosed && access.shape().points.size() < 3)
                emit form.refused(Form::tr("A polygon needs at least 3 points."));
            access.change([=](CollisionShape& shape) { shape.isLine = !isClosed || shape.points.size() < 3; });
        });
    addGroupsRow(form, blocksLabel, access.get(&CollisionShape::blocks), access.set(&CollisionShape::blocks));
}

void addShapeNameRow(Form& form, const ShapeAccess& access, const QString& label)
{
    form.addText(
        label, [=] { return toQt(access.shape().name); },
        [=](const QString& name) { access.set (&CollisionShape::name)(name.trimmed().toStdString()); });
}

} // namespace

void fillShapeForm(Form& form, const Workbench& bench)
{
    EditContext& context = bench.context;
    const ShapeAccess access{[&context] { return context.firstShape(); },
                             [&context, &form](const std::function<void(CollisionShape&)>& apply) {
                                 context.editShapes(Form::tr("Change shape"), apply, form.gesture());
                             }};
    const std::size_t count = context.shapes().size();
    form.addHeading(count > 1 ? Form::tr("%1 collision shapes").arg(count) : Form::tr("Collision shape"));
    addShapeNameRow(form, access, Form::tr("Name"));
    addRoleRows(form, access, Form::tr("Blocks only"));
    if (count == 1)
        addOutlineRows(form, access);
    form.addProperties(access.get(&CollisionShape::properties), access.set(&CollisionShape::properties));
}

void addTileShapeRows(Form& form, const TileShapesAccess& tile)
{
    TileShapesEditor* editor = tile.shapes().empty() ? nullptr : new TileShapesEditor;
    const auto addButton = [&](const QString& text, const std::function<void(std::vector<CollisionShape>&)>& apply) {
        return smallButton(text, {}, [=, &form] {
            form.commitAsOneStep([&] {
                std::vector<CollisionShape> shapes = tile.shapes();
                apply(shapes);
                if (editor && shapes.size() > tile.shapes().size())
                    editor->choose(static_cast<int>(shapes.size()) - 1);
                tile.setShapes(shapes);
            });
        });
    };
    const auto addBox = [tile](std::vector<CollisionShape>& shapes) {
        const Vec2 size = tile.size();
        shapes.push_back(CollisionShape::rectangle(Box::between({0, std::floor(size.y / 2)}, size)));
    };
    const auto addLine = [tile](std::vector<CollisionShape>& shapes) {
        const double y = std::floor(tile.size().y / 4);
        shapes.push_back(
            {.points = {{0, y}, {tile.size().x, y}}, .isLine = true, .role = CollisionShape::Role::OneWay});
    };
    QWidget* boxButton = addButton(Form::tr("Add polygon"), addBox);
    QWidget* lineButton = addButton(Form::tr("Add line"), addLine);
    if (!editor)
        return form.addRow(sideBySide({boxButton, lineButton, nullptr}));

    QObject::connect(editor, &TileShapesEditor::edited, &form, [tile, &form](std::vector<CollisionShape> shapes) {
        form.commit([&] { tile.setShapes(std::move(shapes)); });
    });
    QObject::connect(editor, &TileShapesEditor::dragEnded, &form, &Form::endGesture);
    QObject::connect(editor, &TileShapesEditor::choiceChanged, &form, &Form::refresh);
    form.onRefresh([=] { editor->setShapes(tile.shapes(), tile.size(), tile.art ? tile.art() : QImage()); });
    form.addRow(editor);
    const auto removeChosen = [editor](std::vector<CollisionShape>& shapes) {
        shapes.erase(shapes.begin() + editor->chosen());
    };
    form.addRow(sideBySide({boxButton, lineButton, addButton(Form::tr("Remove"), removeChosen), nullptr}));
    form.addNumber(
        Form::tr("Shape number"), {.minimum = 1, .whole = true}, [=] { return editor->chosen() + 1; },
        [=](double number) { editor->choose(floorToInt(number) - 1); });

    const ShapeAccess access{[=] { return tile.shapes()[editor->chosen()]; },
                             [=](const std::function<void(CollisionShape&)>& apply) {
                                 std::vector<CollisionShape> shapes = tile.shapes();
                                 apply(shapes[editor->chosen()]);
                                 holdShapeWithin(shapes[editor->chosen()], kRoomOfTileShapes);
                                 tile.setShapes(shapes);
                             }};
    addShapeNameRow(form, access, Form::tr("Shape's name"));
    addRoleRows(form, access, Form::tr("Shape blocks only"));
    addOutlineRows(form, access);
}

} // namespace tilestep
