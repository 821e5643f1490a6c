#include "formats/sheet_image.h"
#include "forms.h"
#include "panels/level_models.h"
#include "panels/widgets.h"
#include "tools/long_work.h"

#include <QToolButton>

namespace tilestep {
namespace {

void addCollisionRows(Form& form, const Workbench& bench)
{
    const SheetSelection selection = bench.context.sheet();
    const auto assign = [=](const std::function<std::optional<TileId>(TileMap&)>& chooseId) {
        editWithProgress(bench.document(), Form::tr("Set tile collision"), [selection, chooseId](Level& level) {
            setSheetCollision(level, selection.tileset, selection.indices, chooseId(level.map));
        });
    };
    const auto shared = [&](const QString& text, Shape::Type type) {
        return smallButton(text, {}, [=] { assign([type](TileMap& map) { return idForShape(map, {.type = type}); }); });
    };
    // A slope or mask gets an id of its own, so that adjusting it changes no other tiles. It starts from the art.
    const auto own = [&](const QString& text, Shape::Type type) {
        return smallButton(text, {}, [=] {
            assign([type, art = bench.images.tile(*bench.context.tileset(), selection.indices.front())](TileMap& map) {
                const Mask opaque = *maskFromAlpha(art.scaled(map.tileWidth(), map.tileHeight()));
                const Shape derived = deriveShape(opaque).value_or(Shape{});
                return addIdWithShape(map, type == Shape::Type::Mask ? Shape{.type = type, .mask = opaque}
                                           : derived.type == type    ? derived
                                                                     : Shape::slope(0, 1));
            });
        });
    };
    form.addRow(sideBySide(
        {smallButton(Form::tr("No collision"), {}, [=] { assign([](TileMap&) { return std::nullopt; }); }),
         shared(Form::tr("Full"), Shape::Type::None), shared(Form::tr("One-way"), Shape::Type::OneWay), nullptr}));
    form.addRow(sideBySide(
        {own(Form::tr("Slope"), Shape::Type::Slope), own(Form::tr("Mask"), Shape::Type::Mask),
         shared(Form::tr("Ladder"), Shape::Type::Ladder),
         smallButton(Form::tr("New id"), {}, [=] { assign([](TileMap& map) { return addIdWithShape(map, {}); }); }),
         nullptr}));

    QList<TileId> ids;
    QStringList labels;
    for (const TileId id : bench.context.knownIds()) {
        ids << id;
        labels << idLabel(bench.level().map, id);
    }
    form.addChoice(
        Form::tr("Collision"), labels,
        [=] {
            return commonCollision(bench.context) ? static_cast<int>(ids.indexOf(*commonCollision(bench.context))) : -1;
        },
        [=](int index) { assign([id = ids[index]](TileMap&) { return id; }); });
}

void addAnimationRows(Form& form, const Workbench& bench)
{
    const SheetSelection selection = bench.context.sheet();
    const auto frames = [=] {
        const SheetTile* tile = bench.context.tileset()->tile(selection.indices.front());
        return tile ? tile->animation : std::vector<AnimationFrame>();
    };
    const auto setFrames = [=, &form](const std::vector<AnimationFrame>& animation) {
        bench.document().edit(
            Form::tr("Change animation"),
            [&](Level& level) {
                std::map<int, SheetTile>& tiles = level.tilesets.edit()[selection.tileset].tiles;
                tiles[selection.indices.front()].animation = animation;
                std::erase_if(tiles, [](const auto& entry) { return entry.second == SheetTile{}; });
            },
            form.gesture());
    };
    if (!frames().empty()) {
        form.addNumber(
            Form::tr("Frame time"), {.minimum = 1, .whole = true, .unit = "ms"},
            [=] { return frames().front().milliseconds; },
            [=](double milliseconds) {
                std::vector<AnimationFrame> animation = frames();
                for (AnimationFrame& frame : animation)
                    frame.milliseconds = static_cast<int>(milliseconds);
                setFrames(animation);
            });
        form.addRow(sideBySide(
            {smallButton(Form::tr("Remove its %1 frames").arg(frames().size()), {}, [=] { setFrames({}); }), nullptr}));
    } else if (selection.indices.size() > 1) {
        const auto animate = [=] {
            std::vector<AnimationFrame> animation;
            for (const int index : selection.indices)
                animation.push_back({index, 150});
            setFrames(animation);
            bench.context.chooseSheetTiles({selection.tileset, {selection.indices.front()}});
        };
        form.addRow(sideBySide({smallButton(Form::tr("Animate the first with these frames"), {}, animate), nullptr}));
    }
}

} // namespace

std::optional<TileId> commonCollision(const EditContext& context)
{
    std::set<std::optional<TileId>> ids;
    for (const int index : context.sheet().indices) {
        const SheetTile* tile = context.tileset()->tile(index);
        ids.insert(tile ? tile->collision : std::nullopt);
    }
    return ids.size() == 1 ? *ids.begin() : std::nullopt;
}

void fillSheetForm(Form& form, const Workbench& bench)
{
    const std::vector<int>& indices = bench.context.sheet().indices;
    form.addHeading(indices.size() == 1 ? Form::tr("Sheet tile %1").arg(indices.front())
                                        : Form::tr("%1 sheet tiles").arg(indices.size()));
    addCollisionRows(form, bench);
    addAnimationRows(form, bench);
    if (const auto id = commonCollision(bench.context))
        fillTileForm(form, bench, *id,
                     [bench, first = indices.front()] { return bench.images.tile(*bench.context.tileset(), first); });
    else
        form.addNote([] {
            return Form::tr(
                "Choose what these tiles collide as. Painting them on a layer that collides then paints that too.");
        });
}

} // namespace tilestep
