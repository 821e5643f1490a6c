#include "entity_access.h"
#include "formats/sheet_image.h"
#include "forms.h"
#include "panels/widgets.h"

#include <QLabel>
#include <QMenu>
#include <QToolButton>

// The rows for how an entity looks: its sprite, its animations and its mask.

namespace tilestep {
namespace {

QString labelOfMotion(std::size_t index)
{
    return std::array{Form::tr("Standing"), Form::tr("Running"),    Form::tr("Jumping"),
                      Form::tr("Falling"),  Form::tr("Walking up"), Form::tr("Walking down")}[index];
}

/// Makes the tiles that are selected in the sheet the frames of one motion. A sprite of several tiles takes as many
/// for each frame.
void animateFromSheet(const EntityAccess& access, const std::string& motion)
{
    const Tileset* tileset = access.bench.context.tileset();
    const std::vector<int>& indices = access.bench.context.sheet().indices;
    if (!tileset || tileset->image.empty() || indices.empty()) {
        emit access.form.refused(Form::tr("First select the frames in the Sheets panel."));
        return;
    }
    access.change([&](Entity& entity) {
        if (!entity.sprite || entity.sprite->image != tileset->image || !entity.sprite->rect) {
            const Box first = tileBox(*tileset, indices.front());
            entity.box = entity.box.empty() ? first.at({}) : entity.box;
            entity.sprite =
                Sprite{tileset->image, first, {std::round((entity.box.w - first.w) / 2), entity.box.h - first.h}};
        }
        const Vec2 size = entity.sprite->rect->size();
        std::vector<SpriteFrame> frames;
        for (const int index : indices) {
            const Box tile = tileBox(*tileset, index);
            if (std::ranges::none_of(frames, [&](const SpriteFrame& frame) { return overlaps(frame.rect, tile); }))
                frames.push_back({{tile.x, tile.y, size.x, size.y}});
        }
        entity.sprite->animations[motion] = frames;
    });
}

void addMotionRow(const EntityAccess& access, std::size_t index)
{
    const std::string motion(Sprite::kMotions[index]);
    const auto change = [=](const std::function<void(Sprite&)>& apply) {
        access.change([&](Entity& entity) {
            if (entity.sprite && entity.sprite->animations.contains(motion))
                apply(*entity.sprite);
        });
    };
    QWidget* time = access.form.numberControl(
        Form::tr("%1, time of a frame").arg(labelOfMotion(index)),
        {.minimum = 1, .maximum = 60'000, .whole = true, .unit = "ms"},
        [=] { return access.entity().sprite->animations.at(motion).front().milliseconds; },
        [=](double milliseconds) {
            change([&](Sprite& sprite) {
                for (SpriteFrame& frame : sprite.animations[motion])
                    frame.milliseconds = floorToInt(milliseconds);
            });
        });
    QLabel* count = plainLabel();
    access.form.onRefresh(
        [=] { count->setText(Form::tr("× %1").arg(access.entity().sprite->animations.at(motion).size())); });
    const auto remove = [=] {
        access.form.commitAsOneStep([&] { change([&](Sprite& sprite) { sprite.animations.erase(motion); }); });
    };
    access.form.addRow(
        sideBySide({time, count, smallButton(Form::tr("Remove %1").arg(labelOfMotion(index)), "remove", remove)}),
        labelOfMotion(index));
    access.form.explain(time, "animations." + motion, Form::tr("How long each of its frames shows."));
}

void addAnimationRows(const EntityAccess& access)
{
    for (std::size_t index = 0; index < Sprite::kMotions.size(); ++index) {
        if (access.entity().sprite && access.entity().sprite->animations.contains(Sprite::kMotions[index]))
            addMotionRow(access, index);
    }
    QToolButton* animate = access.menuButton(Form::tr("Animate from sheet"), {}, [access](QMenu& menu) {
        for (std::size_t index = 0; index < Sprite::kMotions.size(); ++index)
            menu.addAction(labelOfMotion(index), &access.form, [access, index] {
                access.form.commitAsOneStep([&] { animateFromSheet(access, std::string(Sprite::kMotions[index])); });
            });
    });
    animate->setToolTip(Form::tr("Makes the tiles that are selected in Sheets the frames of one motion."));
    access.form.addRow(sideBySide({animate, nullptr}));
}

} // namespace

void addSpriteRows(const EntityAccess& access)
{
    const Workbench& bench = access.bench;
    Form& form = access.form;
    const auto useImage = [=](const std::string& path, std::optional<Box> rect) {
        const QSize size = bench.images.sprite({path, rect}).size();
        // The sprite stands on the middle of the box's bottom edge.
        access.change([&](Entity& entity) {
            if (entity.box.empty())
                entity.box = Box::between({}, Pixel{size.width(), size.height()}.corner());
            entity.sprite =
                Sprite{path, rect, {std::round((entity.box.w - size.width()) / 2), entity.box.h - size.height()}};
        });
    };
    const auto fromSheet = [=] {
        const Tileset* tileset = bench.context.tileset();
        const std::vector<int>& indices = bench.context.sheet().indices;
        if (!tileset || indices.empty()) {
            emit access.form.refused(Form::tr("First select the sprite's tiles in the Sheets panel."));
            return;
        }
        if (const SheetTile* own = tileset->tile(indices.front()); own && !own->image.empty())
            return useImage(own->image, own->rect);
        useImage(tileset->image, tileBox(*tileset, indices.front(), indices.back()));
    };
    const auto fromFile = [=] {
        if (const QString path = askForImage(access.form.window(), Form::tr("Choose Sprite"), bench.document().path());
            !path.isEmpty())
            useImage(path.toStdString(), {});
    };
    access.marked(form.addHeading(Form::tr("Sprite")), "sprite");
    form.addRow(sideBySide(
        {access.button(Form::tr("From sheet"), fromSheet), access.button(Form::tr("From file…"), fromFile),
         access.button(Form::tr("No sprite"), [=] { access.set (&Entity::sprite)(std::nullopt); }), nullptr}));
    if (access.entity().sprite) {
        QWidget* offsetRow = form.addPair(
            Form::tr("Offset"), kAnyCoordinate, [=] { return access.entity().sprite->offset; },
            [=](Vec2 offset) {
                access.change([&](Entity& entity) {
                    if (entity.sprite)
                        entity.sprite->offset = offset;
                });
            });
        form.explain(offsetRow, "offset", Form::tr("From the corner of its box to that of its sprite."));
    }
    addAnimationRows(access);
}

void addMaskRows(const EntityAccess& access)
{
    const Workbench& bench = access.bench;
    Form& form = access.form;
    const auto sizeOf = [=](const Entity& entity) {
        const Vec2 size = entity.box.empty() ? bench.level().map.tileSize() : entity.box.size();
        return QSize(ceilToInt(size.x), ceilToInt(size.y)).boundedTo({limits::kPixelsPerSide, limits::kPixelsPerSide});
    };
    // The part of the sprite that lies in the box.
    const auto artOf = [=](const Entity& entity, QSize size) {
        const QImage sprite = entity.sprite ? bench.images.sprite(*entity.sprite) : QImage();
        return sprite.isNull()
                   ? sprite
                   : sprite.copy(
                       {QPoint(floorToInt(-entity.sprite->offset.x), floorToInt(-entity.sprite->offset.y)), size});
    };
    const auto create = [=](Entity& entity) {
        const auto fromSprite = maskFromAlpha(artOf(entity, sizeOf(entity)));
        entity.mask = fromSprite ? *fromSprite : shapePixels({}, sizeOf(entity));
    };
    access.marked(form.addHeading(Form::tr("Mask")), "mask");
    form.addRow(
        sideBySide({access.button(access.entity().sprite ? Form::tr("From sprite") : Form::tr("Whole box"),
                                  [=] { access.change(create); }),
                    access.button(Form::tr("No mask"), [=] { access.set (&Entity::mask)(std::nullopt); }), nullptr}));
    access
        .marked(form.addFlag(Form::tr("Mirror mask"), access.get(&Entity::mirrorMask), access.set(&Entity::mirrorMask)),
                "mirror_mask")
        ->setToolTip(Form::tr("Its mask and sprite are mirrored while it faces left."));
    if (!access.entity().mask)
        return;
    ShapeEditor* editor = form.addShapeEditor([access](const Shape& shape) { access.set (&Entity::mask)(shape.mask); });
    form.onRefresh([=] {
        const Mask& mask = *access.entity().mask;
        const QSize size = sizeOf(access.entity()).expandedTo({mask.width(), mask.height()});
        editor->setShape({.type = Shape::Type::Mask, .mask = mask}, size, artOf(access.entity(), size));
    });
}

} // namespace tilestep
