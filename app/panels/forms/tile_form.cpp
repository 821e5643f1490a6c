#include "formats/sheet_image.h"
#include "forms.h"
#include "panels/widgets.h"
#include "tools/long_work.h"

#include <QColorDialog>
#include <QToolButton>

namespace tilestep {
namespace {

/// Reads and changes one id's description.
struct TileAccess {
    Form& form;
    Document& document;
    TileId id;

    [[nodiscard]] const TileMap& map() const { return document.level().map; }
    [[nodiscard]] Tile tile() const { return map().tile(id) ? *map().tile(id) : Tile{}; }
    [[nodiscard]] bool solid() const { return map().solidIds().contains(id); }
    [[nodiscard]] QSize size() const { return {map().tileWidth(), map().tileHeight()}; }

    void change(const std::function<void(Tile&)>& apply, std::optional<bool> makeSolid = {}) const
    {
        Tile changed = tile();
        apply(changed);
        const auto describe = [id = id, changed, isSolid = makeSolid.value_or(solid())](Level& level) {
            describeTile(level, id, changed, isSolid);
        };
        editWithProgress(document, Form::tr("Change tile %1").arg(id), describe, form.gesture());
    }

    template <typename T>
    [[nodiscard]] auto get(T Tile::*member) const
    {
        return [*this, member] { return tile().*member; };
    }
    template <typename T>
    [[nodiscard]] auto set(T Tile::*member) const
    {
        return [*this, member](const T& value) { change([&](Tile& changed) { changed.*member = value; }); };
    }
    template <typename T>
    [[nodiscard]] auto get(T Shape::*member) const
    {
        return [*this, member] { return tile().shape.*member; };
    }
    template <typename T>
    [[nodiscard]] auto set(T Shape::*member) const
    {
        return [*this, member](const T& value) { change([&](Tile& changed) { changed.shape.*member = value; }); };
    }
};

Shape startingShape(Shape::Type type, const Shape& old, QSize size)
{
    if (type == Shape::Type::Slope)
        return Shape::slope(0, 1);
    return {.type = type, .mask = type == Shape::Type::Mask ? shapePixels(old, size) : Mask()};
}

void addShapeRows(Form& form, const TileAccess& access, const Form::Get<QImage>& art)
{
    const Shape::Type type = access.tile().shape.type;
    QWidget* choice = form.addChoice(
        Form::tr("Shape"), toQtList(Shape::kTypeNames), [type] { return static_cast<int>(type); },
        [=](int index) {
            if (const auto chosen = static_cast<Shape::Type>(index); chosen != type)
                access.change([&](Tile& tile) { tile.shape = startingShape(chosen, tile.shape, access.size()); });
        });
    form.explain(choice, "shape",
                 Form::tr("For smooth, pixel and grid a shape wins over Solid. The other resolvers know only Solid."));

    if (type == Shape::Type::Slope || type == Shape::Type::Mask) {
        ShapeEditor* editor = form.addShapeEditor(access.set(&Tile::shape));
        form.onRefresh([=] { editor->setShape(access.tile().shape, access.size(), art ? art() : QImage()); });
    }
    if (type == Shape::Type::Slope) {
        constexpr NumberRange kShare{.maximum = 1, .unit = "tiles"};
        form.explain(
            form.addNumber(Form::tr("Left height"), kShare, access.get(&Shape::left), access.set(&Shape::left)), "left",
            Form::tr("How much of the tile is ground at its left edge."));
        form.explain(
            form.addNumber(Form::tr("Right height"), kShare, access.get(&Shape::right), access.set(&Shape::right)),
            "right", Form::tr("How much of the tile is ground at its right edge."));
        form.explain(
            form.addFlag(Form::tr("Hangs from the ceiling"), access.get(&Shape::ceiling), access.set(&Shape::ceiling)),
            "ceiling");
    } else if (type == Shape::Type::Ledge) {
        form.addChoice(
            Form::tr("Entered moving"), toQtList(kSideNames),
            [=] { return static_cast<int>(access.tile().shape.direction); },
            [=](int index) { access.set (&Shape::direction)(kSides[index]); });
    }
}

void addColorRow(Form& form, const TileAccess& access)
{
    QToolButton* button = smallButton(Form::tr("Colour"), {}, [access] {
        const QColor chosen = QColorDialog::getColor(tileColor(access.map(), access.id), access.form.window());
        if (chosen.isValid())
            access.form.commit([&] { access.set (&Tile::color)(chosen.name().toStdString()); });
        access.form.endGesture();
    });
    form.onRefresh([=] {
        QPixmap swatch(16, 16);
        swatch.fill(tileColor(access.map(), access.id));
        button->setIcon(swatch);
    });
    form.addRow(button, Form::tr("Colour"));
}

} // namespace

void addGroupsRow(Form& form, const QString& label, const Form::Get<BlockedGroups>& get,
                  const Form::Set<const BlockedGroups&>& set)
{
    QWidget* field = form.addText(
        label, [=] { return toQtList(get().value_or(std::vector<std::string>())).join(", "); },
        [=](const QString& text) {
            std::vector<std::string> groups;
            for (const QString& group : text.split(',')) {
                if (!group.trimmed().isEmpty())
                    groups.push_back(group.trimmed().toStdString());
            }
            set(groups.empty() ? std::nullopt : std::optional(groups));
        });
    form.explain(field, "blocks",
                 Form::tr("The entity groups that it is solid for, with commas between. Empty for all."));
}

void fillTileForm(Form& form, const Workbench& bench, TileId id, const Form::Get<QImage>& art)
{
    const TileAccess access{form, bench.document(), id};
    form.addHeading(Form::tr("Collision id %1").arg(id));
    if (id == kOutside) {
        form.addNote([] { return Form::tr("This id stands for the outside of the map, and is always solid."); });
        return;
    }
    if (const auto origin = access.tile().turnedFrom) {
        form.addNote([=] { return Form::tr("A flipped or rotated copy of id %1, which it follows.").arg(origin->id); });
        return form.addRow(sideBySide(
            {smallButton(Form::tr("Edit id %1").arg(origin->id), {}, [=] { bench.context.chooseTile(origin->id); }),
             nullptr}));
    }

    const auto addTextRow = [&](const QString& label, std::string Tile::*member) {
        return form.addText(
            label, [=] { return toQt(access.tile().*member); },
            [=](const QString& text) { access.set(member)(text.toStdString()); });
    };
    form.explain(addTextRow(Form::tr("Name"), &Tile::name), "name");
    form.explain(
        form.addFlag(
            Form::tr("Solid"), [=] { return access.solid(); }, [=](bool solid) { access.change([](Tile&) {}, solid); }),
        "solid_tiles", Form::tr("The whole cell stops what moves."));
    if (access.tile().collisionShapes.empty())
        addShapeRows(form, access, art);
    addTileShapeRows(form, {access.get(&Tile::collisionShapes), access.set(&Tile::collisionShapes),
                            [access] { return access.map().tileSize(); }, art});
    addColorRow(form, access);
    form.explain(addTextRow(Form::tr("Sound"), &Tile::sound), "sound",
                 Form::tr("A name for your game, which comes with the event of entering the tile."));
    form.explain(form.addFlag(Form::tr("Deadly"), access.get(&Tile::deadly), access.set(&Tile::deadly)), "deadly",
                 Form::tr("It kills a player who touches it."));
    form.explain(
        form.addFlag(Form::tr("Climbable, on the grid"), access.get(&Tile::climbable), access.set(&Tile::climbable)),
        "climbable", Form::tr("For a hero who moves from cell to cell. Others climb the ladder shape."));
    form.explain(form.addNumber(Form::tr("Friction"), {.maximum = 1, .sliderTo = 1}, access.get(&Tile::friction),
                                access.set(&Tile::friction)),
                 "friction", Form::tr("1 is ordinary ground. Ice is about 0.05."));
    form.explain(form.addPair(Form::tr("Conveyor"), {.minimum = -limits::kCoordinate, .unit = "px/s"},
                              access.get(&Tile::conveyor), access.set(&Tile::conveyor)),
                 "conveyor", Form::tr("How fast it carries what stands on it, in x and y."));
    addGroupsRow(form, Form::tr("Blocks only"), access.get(&Tile::blocks), access.set(&Tile::blocks));
    form.addProperties(access.get(&Tile::properties), access.set(&Tile::properties));
}

} // namespace tilestep
