#include "field_control.h"

#include "formats/import/source_id.h"
#include "panels/widgets.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <QCheckBox>
#include <QColorDialog>
#include <QMenu>
#include <QPointer>
#include <QToolButton>

namespace tilestep {
namespace {

std::string textInField(const Value& value)
{
    return value.as<std::string>() ? *value.as<std::string>() : std::string();
}

Value partOfField(const Value& value, std::string_view key)
{
    const Value* part = value.as<Object>() ? value.as<Object>()->find(key) : nullptr;
    return part ? *part : Value();
}

QWidget* colourFieldControl(const EntityAccess& access, const QString& name, const TypeField& field,
                            const Form::Get<Value>& get, const Form::Set<const Value&>& set)
{
    Form& form = access.form;
    const auto enter = [&form, field, set](const QString& text) {
        const Value value = text.trimmed().toStdString();
        if (const auto checked = field.check(value); checked)
            set(value);
        else
            emit form.refused(toQt(checked.error().message()));
    };
    const auto colour = [get] { return QColor(toQt(textInField(get()))); };
    QToolButton* swatch = smallButton(Form::tr("Choose %1").arg(name), {}, [&form, colour, set] {
        if (form.isRetired())
            return;
        const QPointer<Form> alive(&form);
        const QColor chosen = QColorDialog::getColor(colour(), form.window(), {}, QColorDialog::ShowAlphaChannel);
        if (alive && chosen.isValid())
            alive->commitAsOneStep(
                [&] { set(chosen.name(chosen.alpha() == 255 ? QColor::HexRgb : QColor::HexArgb).toStdString()); });
    });
    swatch->setToolButtonStyle(Qt::ToolButtonIconOnly);
    form.onRefresh([=] {
        QPixmap patch(16, 16);
        patch.fill(colour().isValid() ? colour() : Qt::transparent);
        swatch->setIcon(patch);
    });
    return sideBySide({form.textControl(
                           name, [get] { return toQt(textInField(get())); }, enter),
                       swatch});
}

QWidget* pointFieldControl(Form& form, const QString& name, const TypeField& field, const Form::Get<Value>& get,
                           const Form::Set<const Value&>& set)
{
    if (field.storage != TypeField::Storage::Cell)
        return form.pairControl(
            name, kAnyCoordinate, [get] { return get().asPoint().value_or(Vec2{}); }, set);
    QWidget* cell = form.pairControl(
        name, {.minimum = -limits::kCoordinate, .whole = true},
        [get] {
            return Value(Array{partOfField(get(), "cx"), partOfField(get(), "cy")}).asPoint().value_or(Vec2{});
        },
        [set](Vec2 place) {
            set(Object{{"cx", place.x}, {"cy", place.y}});
        });
    cell->setToolTip(Form::tr("A column and a row."));
    return cell;
}

/// What another editor knows an entity by, as text. Empty if it does not know it.
std::string foreignIdOf(const Entity& entity, TypeField::Storage storage)
{
    const Value* iid = entity.properties.find("iid");
    return storage == TypeField::Storage::Id ? sourceIdOf(entity.fields) : iid ? textInField(*iid) : std::string();
}

std::string nameInReference(const Document& document, TypeField::Storage storage, const Value& value)
{
    if (storage == TypeField::Storage::Plain || value.isNull() || value == Value(0))
        return textInField(value);
    const bool isIid = storage == TypeField::Storage::Iid;
    std::string id = isIid ? textInField(partOfField(value, "entityIid")) : value.summary();
    for (const Entity& entity : *document.level().entities) {
        if (foreignIdOf(entity, storage) == id)
            return entity.name;
    }
    const Project* project = isIid ? document.project() : nullptr;
    for (int room = 0; project && room < project->size(); ++room) {
        for (int entity = 0; entity < (*project)[room].level.entities.size(); ++entity) {
            if (foreignIdOf((*project)[{room, entity}], storage) == id)
                return project->nameOf({room, entity});
        }
    }
    return id;
}

/// Absent if the other editor could not refer to that entity. `name` is empty, or names one.
std::optional<Value> referenceToName(const Document& document, TypeField::Storage storage, const std::string& name)
{
    if (storage == TypeField::Storage::Plain)
        return name;
    if (name.empty())
        return storage == TypeField::Storage::Id ? Value(0) : Value();
    const Project* project = document.project();
    const EntityId target = project ? project->findEntity(name, document.room()).value()
                                    : EntityId{document.room(), document.level().findEntity(name).value()};
    const std::string id =
        foreignIdOf(project ? (*project)[target] : document.level().entities[target.entity], storage);
    if (storage == TypeField::Storage::Iid)
        return id.empty() ? std::nullopt : std::optional<Value>(Object{{"entityIid", id}});
    const int number = target.room == document.room() ? toQt(id).toInt() : 0;
    return number > 0 ? std::optional<Value>(number) : std::nullopt;
}

QWidget* referenceFieldControl(const EntityAccess& access, const QString& name, TypeField::Storage storage,
                               const Form::Get<Value>& get, const Form::Set<const Value&>& set)
{
    const auto choose = [=](const std::string& target) {
        if (const auto value = referenceToName(access.bench.document(), storage, target))
            set(*value);
        else
            emit access.form.refused(
                Form::tr("This field holds another editor's id, and it has none here for %1.").arg(toQt(target)));
    };
    const auto fill = [=](QMenu& menu) {
        menu.addAction(Form::tr("Nothing"), &access.form, [=] { access.form.commitAsOneStep([&] { choose({}); }); });
        menu.addSeparator();
        access.offerEntities(menu, choose);
    };
    return sideBySide(
        {access.referenceControl(
             name, [=] { return nameInReference(access.bench.document(), storage, get()); }, choose, true),
         access.menuButton(Form::tr("Choose %1").arg(name), "down", fill)});
}

} // namespace

QWidget* fieldControl(const EntityAccess& access, const QString& name, const TypeField& field,
                      const Form::Get<Value>& get, const Form::Set<const Value&>& set)
{
    Form& form = access.form;
    switch (field.kind) {
    case TypeField::Kind::Number:
        return form.numberControl(
            name, kAnyCoordinate, [get] { return get().as<Number>() ? get().as<Number>()->value : 0; }, set);
    case TypeField::Kind::Flag:
        return form.flagControl(
            name, [get] { return get() == Value(true); }, set);
    case TypeField::Kind::Choice: {
        const QStringList choices = toQtList(field.choices);
        return form.choiceControl(
            name, choices,
            [=] { return get().isNull() ? -1 : static_cast<int>(choices.indexOf(toQt(textInField(get())))); },
            [set, all = field.choices](int index) { set(all[index]); });
    }
    case TypeField::Kind::Colour: return colourFieldControl(access, name, field, get, set);
    case TypeField::Kind::Point: return pointFieldControl(form, name, field, get, set);
    case TypeField::Kind::Reference: return referenceFieldControl(access, name, field.storage, get, set);
    case TypeField::Kind::Text: break;
    }
    return form.textControl(
        name, [get] { return toQt(textInField(get())); }, [set](const QString& text) { set(text.toStdString()); });
}

std::string layoutOfFields(const EntityType& type)
{
    Array layout;
    for (const TypeField& field : type.fields)
        layout.emplace_back(Array{field.name, static_cast<int>(field.kind), static_cast<int>(field.storage),
                                  Value::arrayOf(field.choices)});
    return toJsonLine(layout);
}

} // namespace tilestep
