#include "document/edits/presets.h"
#include "document/edits/type_edits.h"
#include "field_control.h"
#include "forms.h"
#include "panels/widgets.h"

#include <QToolButton>

namespace tilestep {
namespace {

/// A copy, since an edit may choose another.
std::string chosenType(const EntityAccess& access)
{
    return access.bench.context.type();
}

void enterTypeName(const EntityAccess& access, const QString& text)
{
    const Workbench& bench = access.bench;
    const std::string was = chosenType(access);
    const std::string name = text.trimmed().toStdString();
    if (name == was)
        return;
    if (name.empty() || hasTypeNamed(bench.document(), name)) {
        emit access.form.refused(Form::tr("Each type needs a name of its own."));
        return;
    }
    renameType(bench.document(), was, name);
    bench.context.chooseType(name);
    if (bench.settings.values().toolOptions.preset == presetOfType(was))
        bench.settings.change([&](EditorSettings::Values& values) { values.toolOptions.preset = presetOfType(name); });
}

QString usesOfType(const EntityAccess& access)
{
    int count = 0;
    std::set<int> rooms;
    forEachInstance(access.bench.document(), chosenType(access), [&](const Entity&, int room) {
        ++count;
        rooms.insert(room);
    });
    if (count < 2)
        return count == 0 ? Form::tr("No entity has this type yet.")
                          : Form::tr("One entity follows this type, apart from what it overrides.");
    return rooms.size() > 1 ? Form::tr("%L1 entities in %L2 rooms follow this type, apart from what they override.")
                                  .arg(count)
                                  .arg(rooms.size())
                            : Form::tr("%L1 entities follow this type, apart from what they override.").arg(count);
}

void addChoicesRow(const EntityAccess& access, const QString& name, const TypeField& field,
                   const std::function<void(const std::function<void(TypeField&)>&)>& change)
{
    const auto enter = [=](const QString& text) {
        std::vector<std::string> choices;
        for (const QString& part : text.split(',')) {
            if (const std::string choice = part.trimmed().toStdString();
                !choice.empty() && std::ranges::count(choices, choice) == 0)
                choices.push_back(choice);
        }
        if (choices.empty()) {
            emit access.form.refused(Form::tr("Name at least one choice, with commas between them."));
            return;
        }
        change([&](TypeField& edited) {
            edited.choices = choices;
            if (!edited.check(edited.fallback))
                edited.fallback = choices.front();
        });
    };
    QWidget* control = access.form.textControl(
        name, [text = toQtList(field.choices).join(", ")] { return text; }, enter);
    control->setToolTip(Form::tr("With commas between them."));
    access.form.addRow(control, Form::tr("Choices"));
}

void addRowsOfField(const EntityAccess& access, int index)
{
    Form& form = access.form;
    Document& document = access.bench.document();
    const TypeField field = access.type()->fields[index];
    const auto nameOfRow = [index](const QString& row) { return Form::tr("Field %1: %2").arg(index + 1).arg(row); };
    const auto change = [=, &document](const std::function<void(TypeField&)>& apply) {
        changeType(
            document, chosenType(access), [&](EntityType& type) { apply(type.fields[index]); }, access.form.gesture());
    };
    const auto rename = [=, &document](const QString& text) {
        const std::string name = text.trimmed().toStdString();
        if (!name.empty() && !access.type()->field(name) && !access.entity().properties.find(name))
            renameTypeField(document, chosenType(access), field.name, name);
        else if (name != field.name)
            emit access.form.refused(Form::tr("Each field and property needs a name of its own."));
    };
    const auto remove = [=, &document] {
        access.form.commitAsOneStep([&] {
            changeType(document, chosenType(access), [&](EntityType& type) {
                type.fields.erase(type.fields.begin() + index);
                type.entity.properties.erase(field.name);
            });
        });
    };
    const QStringList kinds{Form::tr("number"), Form::tr("text"),  Form::tr("yes or no"), Form::tr("choice"),
                            Form::tr("colour"), Form::tr("point"), Form::tr("reference")};
    form.addRow(sideBySide({form.textControl(
                                nameOfRow(Form::tr("Name")), [field] { return toQt(field.name); }, rename),
                            form.choiceControl(
                                nameOfRow(Form::tr("Kind")), kinds, [field] { return static_cast<int>(field.kind); },
                                [=, &document](int kind) {
                                    changeFieldKind(document, chosenType(access), field.name,
                                                    static_cast<TypeField::Kind>(kind));
                                }),
                            smallButton(nameOfRow(Form::tr("Remove")), "remove", remove)}));
    if (field.kind == TypeField::Kind::Choice)
        addChoicesRow(access, nameOfRow(Form::tr("Choices")), field, change);
    form.addRow(fieldControl(
                    access, nameOfRow(Form::tr("Default")), field,
                    [=] { return access.type()->fields[index].fallback; },
                    [=](const Value& value) { change([&](TypeField& edited) { edited.fallback = value; }); }),
                Form::tr("Default"));
}

} // namespace

void fillTypeForm(Form& form, const Workbench& bench)
{
    const EntityAccess access{form, bench, true};
    Document& document = bench.document();
    form.addHeading(Form::tr("Entity type"));
    form.addText(
        Form::tr("Type name"), [=] { return toQt(chosenType(access)); },
        [=](const QString& name) { enterTypeName(access, name); });
    form.addNote([=] { return usesOfType(access); })->setAccessibleName(Form::tr("Uses"));
    const auto setSize = [=](Vec2 size) {
        access.change([&](Entity& entity) { entity.box = Box::between({}, size); });
    };
    if (!access.entity().box.empty())
        form.addPair(
            Form::tr("Size"), {.minimum = 0.001}, [=] { return access.entity().box.size(); }, setSize);
    form.addFlag(
        Form::tr("Each has its own size"), [=] { return access.entity().box.empty(); },
        [=](bool isOwn) { setSize(isOwn ? Vec2{} : bench.level().map.tileSize()); });
    addSpriteRows(access);

    form.addHeading(Form::tr("Fields"));
    for (int index = 0; index < std::ssize(access.type()->fields); ++index)
        addRowsOfField(access, index);
    QToolButton* add =
        access.button(Form::tr("Add a field"), [=, &document] { addTypeField(document, chosenType(access)); });
    add->setToolTip(Form::tr("A value for your game, which each entity of this type has among its properties."));
    form.addRow(sideBySide({add, nullptr}));

    form.addHeading(Form::tr("Movement"));
    addBehaviourRows(access);
    addMaskRows(access);
    addOtherProperties(access);
    QToolButton* remove =
        access.button(Form::tr("Delete the type"), [=, &document] { deleteType(document, chosenType(access)); });
    remove->setToolTip(Form::tr("Its entities stay, with the values that they have now."));
    form.addRow(sideBySide({remove, nullptr}));
}

} // namespace tilestep
