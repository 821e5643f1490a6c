#include "document/edits/entity_edits.h"
#include "document/edits/feel.h"
#include "document/edits/links.h"
#include "formats/sheet_image.h"
#include "forms.h"
#include "panels/widgets.h"
#include "rule_form.h"

#include <QToolButton>

namespace tilestep {
namespace {

/// Reads the first selected entity, and changes all of them.
struct EntityAccess {
    Form& form;
    EditContext& context;

    [[nodiscard]] const Entity& entity() const { return context.firstEntity(); }

    /// An entity that the change would make invalid, such as one with another controller, is left as it was.
    void change(const std::function<void(Entity&)>& apply) const
    {
        const auto ifValid = [&](Entity& edited) {
            Entity changed = edited;
            apply(changed);
            if (context.rules().check(changed))
                edited = changed;
        };
        context.editEntities(Form::tr("Change %1").arg(toQt(entity().name)), ifValid, form.gesture());
    }

    template <typename T>
    [[nodiscard]] auto get(T Entity::*member) const
    {
        return [*this, member] { return entity().*member; };
    }
    template <typename T>
    [[nodiscard]] auto set(T Entity::*member) const
    {
        return [*this, member](const auto& value) {
            change([&](Entity& changed) { changed.*member = static_cast<T>(value); });
        };
    }

    [[nodiscard]] QToolButton* button(const QString& text, const std::function<void()>& action) const
    {
        return smallButton(text, {}, [*this, action] { form.commitAsOneStep(action); });
    }
};

void rename(const EntityAccess& access, const QString& text)
{
    const std::string name = text.trimmed().toStdString();
    if (name.empty() || access.context.level().findEntity(name)) {
        emit access.form.refused(Form::tr("Each entity needs a name of its own."));
        return;
    }
    EditContext& context = access.context;
    context.document().edit(Form::tr("Rename %1").arg(toQt(access.entity().name)),
                            [&](Level& level) { renameEntity(level, context.entityIndices().front(), name); });
    context.selectEntities({name});
}

template <typename Type>
void addTypeChoice(const EntityAccess& access, const QString& label, const std::vector<Type>& types,
                   const Type& current, const std::function<void(Entity&, const Type&)>& choose)
{
    access.form
        .addChoice(
            label, toQtList(types, &Type::name), [index = static_cast<int>(&current - types.data())] { return index; },
            [=, &types](int index) { access.change([&](Entity& entity) { choose(entity, types[index]); }); })
        ->setToolTip(toQt(current.summary));
}

/// Whether a platformer's field does nothing, because its jump is set by height or time.
bool isSuperseded(const Entity& entity, const std::string& field)
{
    if (!hasFeel(entity) || (field != "jump_speed" && field != "gravity"))
        return false;
    const Object active = entity.activeFields();
    const Value* other = active.find(field == "gravity" ? "jump_time" : "jump_height");
    return other && *other != Value(0);
}

void addFields(const EntityAccess& access, const std::vector<Setting>& fields)
{
    for (const Setting& field : fields) {
        QWidget* control = access.form.addSetting(
            field, [=] { return access.entity().activeFields(); },
            [=, name = field.name](const Value& value) {
                access.change([&](Entity& entity) { entity.setField(name, value); });
            });
        access.form.onRefresh([=, name = field.name] { control->setEnabled(!isSuperseded(access.entity(), name)); });
    }
}

void addResolverOptions(const EntityAccess& access, const std::vector<Setting>& options)
{
    for (const Setting& option : options)
        access.form.addSetting(option, access.get(&Entity::options), [=, name = option.name](const Value& value) {
            access.change([&](Entity& entity) { entity.options.set(name, value); });
        });
}

void addFeelChoice(const EntityAccess& access)
{
    const auto tileHeight = [=] { return access.context.level().map.tileHeight(); };
    const auto current = [=] { return feelOf(access.entity(), tileHeight()); };
    const auto custom = static_cast<int>(feels().size());
    QWidget* choice = access.form.addChoice(
        Form::tr("Feel"), toQtList(feels(), &Feel::name) << Form::tr("Custom"),
        [=] { return current().value_or(custom); },
        [=](int index) {
            access.change([&](Entity& entity) {
                if (index != custom && hasFeel(entity))
                    applyFeel(entity, feels()[index], tileHeight());
            });
        });
    access.form.onRefresh([=] {
        const auto feel = current();
        choice->setToolTip(feel ? toQt(feels()[*feel].summary) : Form::tr("Sets how it runs and jumps, all at once."));
    });
}

void addSpriteRows(const EntityAccess& access, const Workbench& bench)
{
    Form& form = access.form;
    const auto useImage = [=](const std::string& path, std::optional<Box> rect) {
        const QSize size = bench.images.sprite({path, rect}).size();
        // The sprite stands on the middle of the box's bottom edge.
        access.change([&](Entity& entity) {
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
        const QRectF rect = tileRect(*tileset, indices.front()) | tileRect(*tileset, indices.back());
        useImage(tileset->image, Box{rect.x(), rect.y(), rect.width(), rect.height()});
    };
    const auto fromFile = [=] {
        if (const QString path = askForImage(access.form.window(), Form::tr("Choose Sprite"), bench.document().path());
            !path.isEmpty())
            useImage(path.toStdString(), {});
    };
    form.addHeading(Form::tr("Sprite"));
    form.addRow(sideBySide(
        {access.button(Form::tr("From sheet"), fromSheet), access.button(Form::tr("From file…"), fromFile),
         access.button(Form::tr("No sprite"), [=] { access.set (&Entity::sprite)(std::nullopt); }), nullptr}));
    if (access.entity().sprite) {
        form.addPair(
            Form::tr("Offset"), kAnyCoordinate, [=] { return access.entity().sprite->offset; },
            [=](Vec2 offset) {
                access.change([&](Entity& entity) {
                    if (entity.sprite)
                        entity.sprite->offset = offset;
                });
            });
    }
}

void addMaskRows(const EntityAccess& access, const Workbench& bench)
{
    Form& form = access.form;
    const auto sizeOf = [](const Entity& entity) {
        return QSize(ceilToInt(entity.box.w), ceilToInt(entity.box.h))
            .boundedTo({limits::kPixelsPerSide, limits::kPixelsPerSide});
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
    form.addHeading(Form::tr("Mask"));
    form.addRow(
        sideBySide({access.button(access.entity().sprite ? Form::tr("From sprite") : Form::tr("Whole box"),
                                  [=] { access.change(create); }),
                    access.button(Form::tr("No mask"), [=] { access.set (&Entity::mask)(std::nullopt); }), nullptr}));
    form.addFlag(Form::tr("Mirror mask"), access.get(&Entity::mirrorMask), access.set(&Entity::mirrorMask))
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

} // namespace

void fillEntityForm(Form& form, const Workbench& bench)
{
    const EntityAccess access{form, bench.context};
    const Rules& rules = bench.rules();
    const ControllerType& type = **rules.controller(access.entity().controller);
    const Resolver& resolver = **rules.resolverOf(access.entity());

    if (const std::size_t count = bench.context.entities().size(); count > 1) {
        form.addHeading(Form::tr("%1 entities").arg(count));
    } else {
        form.addText(
            Form::tr("Name"), [=] { return toQt(access.entity().name); },
            [=](const QString& name) { rename(access, name); });
        form.addPair(
            Form::tr("Position"), kAnyCoordinate, [=] { return access.entity().box.position(); },
            [=](Vec2 position) { access.change([&](Entity& entity) { entity.box = entity.box.at(position); }); });
    }
    form.addPair(
        Form::tr("Size"), {.minimum = 0.001}, [=] { return access.entity().box.size(); },
        [=](Vec2 size) {
            access.change([&](Entity& entity) { entity.box = {entity.box.x, entity.box.y, size.x, size.y}; });
        });

    const bool usesResolver = type.role == ControllerType::Role::Player || type.role == ControllerType::Role::Mover;
    addTypeChoice<ControllerType>(
        access, Form::tr("Controller"), rules.controllers, type,
        [&rules](Entity& entity, const ControllerType& chosen) { switchController(entity, chosen.name, rules); });
    if (usesResolver)
        addTypeChoice<Resolver>(access, Form::tr("Resolver"), rules.resolvers, resolver, switchResolver);
    if (hasFeel(access.entity()))
        addFeelChoice(access);
    addFields(access, type.fields);
    if (usesResolver && !resolver.options.empty()) {
        form.addHeading(Form::tr("Options of %1").arg(toQt(resolver.name)));
        std::vector<Setting> options = resolver.options;
        std::erase_if(options, std::mem_fn(&Setting::forLoneMoves));
        addResolverOptions(access, options);
    }

    addRuleRows(form, bench, [access](const std::function<void(Entity&)>& apply) { access.change(apply); });

    form.addHeading(Form::tr("Meeting others"));
    form.addText(
        Form::tr("Group"), [=] { return toQt(access.entity().group); },
        [=](const QString& group) { access.set (&Entity::group)(group.trimmed().toStdString()); });
    form.addFlag(
        Form::tr("Solid"), [=, byDefault = type.solid] { return access.entity().solid.value_or(byDefault); },
        access.set(&Entity::solid));
    form.addFlag(Form::tr("One-way"), access.get(&Entity::oneWay), access.set(&Entity::oneWay))
        ->setToolTip(Form::tr("If it is solid, then only from above."));
    form.addFlag(Form::tr("Present"), access.get(&Entity::present), access.set(&Entity::present))
        ->setToolTip(Form::tr("Without this it starts absent, until a rule toggles it."));
    form.addFlag(Form::tr("Deadly"), access.get(&Entity::deadly), access.set(&Entity::deadly));
    form.addNumber(Form::tr("Graze"), {.whole = true}, access.get(&Entity::graze), access.set(&Entity::graze))
        ->setToolTip(Form::tr("An overlap of fewer pixels does not hit it."));
    form.addNumber(Form::tr("Max damage"), {}, access.get(&Entity::maxDamage), access.set(&Entity::maxDamage))
        ->setToolTip(Form::tr("What it deals to a target that it covers entirely."));
    addSpriteRows(access, bench);
    addMaskRows(access, bench);
    form.addProperties(access.get(&Entity::properties), access.set(&Entity::properties));
}

} // namespace tilestep
