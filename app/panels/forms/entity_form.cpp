#include "document/edits/entity_edits.h"
#include "document/edits/feel.h"
#include "document/edits/instance_edits.h"
#include "document/edits/links.h"
#include "field_control.h"
#include "forms.h"
#include "panels/widgets.h"
#include "rule_form.h"

#include <tilestep/io/field.h>

#include <QToolButton>

namespace tilestep {
namespace {

void rename(const EntityAccess& access, const QString& text)
{
    const std::string name = text.trimmed().toStdString();
    if (name.empty() || access.bench.context.level().findEntity(name)) {
        emit access.form.refused(Form::tr("Each entity needs a name of its own."));
        return;
    }
    EditContext& context = access.bench.context;
    Document& document = context.document();
    const QString step = Form::tr("Rename %1").arg(toQt(access.entity().name));
    const int index = context.entityIndices().front();
    if (document.project())
        document.editProject(step, [&](Project& project) { renameEntity(project, {document.room(), index}, name); });
    else
        document.edit(step, [&](Level& level) { renameEntity(level, index, name); });
    context.selectEntities({name});
}

template <typename Type>
QWidget* addChoiceAmong(const EntityAccess& access, const QString& label, const char* key,
                        const std::vector<Type>& types, const Type& current,
                        const std::function<void(Entity&, const Type&)>& choose)
{
    QWidget* choice = access.form.addChoice(
        label, toQtList(types, &Type::name), [index = static_cast<int>(&current - types.data())] { return index; },
        [=, &types](int index) { access.change([&](Entity& entity) { choose(entity, types[index]); }); });
    return access.form.explain(choice, key, toQt(current.summary));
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
        access.marked(control, field.name);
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
    const auto tileHeight = [=] { return access.bench.context.level().map.tileHeight(); };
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

/// Which type it has, and its values of that type's fields.
void addInstanceRows(const EntityAccess& access)
{
    Form& form = access.form;
    const Workbench& bench = access.bench;
    const std::string own = access.entity().type;
    std::vector<std::string> names{""};
    for (const auto& entry : *bench.level().types)
        names.push_back(entry.first);
    QStringList labels = toQtList(names);
    labels.front() = Form::tr("(none)");
    if (!own.empty() && !access.type()) {
        names.push_back(own);
        labels << Form::tr("%1 (missing)").arg(toQt(own));
    }
    if (names.size() == 1)
        return;
    const auto choose = [=](int index) {
        bench.context.editEntities(
            Form::tr("Change the type of %1").arg(toQt(access.entity().name)),
            [&](Entity& entity) { entity = withType(entity, names[index], *bench.level().types, bench.rules()); });
    };
    QWidget* choice = form.choiceControl(
        Form::tr("Type"), labels,
        [index = static_cast<int>(std::ranges::find(names, own) - names.begin())] { return index; }, choose);
    QToolButton* edit = access.button(Form::tr("Edit"), [=] { bench.context.chooseType(own); });
    edit->setAccessibleName(Form::tr("Edit the type"));
    edit->setEnabled(access.type() != nullptr);
    QWidget* row = sideBySide({choice, edit});
    form.addRow(row, Form::tr("Type"));
    access.marked(row, Form::tr("all"), [](const std::string&) { return true; });
    for (const TypeField& field : access.type() ? access.type()->fields : std::vector<TypeField>()) {
        const std::string name = field.name;
        const auto value = [=] {
            return access.entity().properties.find(name) ? *access.entity().properties.find(name) : Value();
        };
        QWidget* control = fieldControl(access, toQt(name), field, value, [=](const Value& entered) {
            access.change([&](Entity& entity) {
                if (entity.type == own)
                    entity.properties.set(name, entered);
            });
        });
        form.addRow(control, toQt(name));
        access.marked(control, toQt(name), [name](const std::string& key) { return key == propertyKey(name); });
    }
}

} // namespace

void addBehaviourRows(const EntityAccess& access)
{
    Form& form = access.form;
    const Rules& rules = access.bench.rules();
    const ControllerType& type = **rules.controller(access.entity().controller);
    const Resolver& resolver = **rules.resolverOf(access.entity());
    const bool usesResolver = type.role == ControllerType::Role::Player || type.role == ControllerType::Role::Mover;
    access.marked(addChoiceAmong<ControllerType>(access, Form::tr("Controller"), "controller", rules.controllers, type,
                                                 [&rules](Entity& entity, const ControllerType& chosen) {
                                                     switchController(entity, chosen.name, rules);
                                                 }),
                  "controller");
    if (usesResolver)
        access.marked(addChoiceAmong<Resolver>(access, Form::tr("Resolver"), "resolver", rules.resolvers, resolver,
                                               switchResolver),
                      "resolver");
    if (hasFeel(access.entity()))
        addFeelChoice(access);
    addFields(access, type.fields);
    if (usesResolver && !resolver.options.empty()) {
        access.marked(form.addHeading(Form::tr("Options of %1").arg(toQt(resolver.name))), "options");
        std::vector<Setting> options = resolver.options;
        std::erase_if(options, std::mem_fn(&Setting::forLoneMoves));
        addResolverOptions(access, options);
    }

    addRuleRows(access);

    const auto bind = [&](QWidget* control, const char* key, const QString& help) {
        access.marked(form.explain(control, key, help), key);
    };
    const auto flag = [&](const QString& label, bool Entity::*member) {
        return form.addFlag(label, access.get(member), access.set(member));
    };
    form.addHeading(Form::tr("Meeting others"));
    bind(form.addText(
             Form::tr("Group"), [=] { return toQt(access.entity().group); },
             [=](const QString& group) { access.set (&Entity::group)(group.trimmed().toStdString()); }),
         "group", Form::tr("Tiles and boundaries can be for one group alone."));
    bind(form.addFlag(
             Form::tr("Solid"), [=, byDefault = type.solid] { return access.entity().solid.value_or(byDefault); },
             access.set(&Entity::solid)),
         "solid", Form::tr("It stops others, and they can stand on it."));
    bind(flag(Form::tr("One-way"), &Entity::oneWay), "one_way", Form::tr("If it is solid, then only from above."));
    bind(flag(Form::tr("Present"), &Entity::present), "present",
         Form::tr("Without this it starts absent, until a rule toggles it."));
    bind(flag(Form::tr("Deadly"), &Entity::deadly), "deadly", Form::tr("It kills a player whom it hits."));
    bind(form.addNumber(Form::tr("Graze"), {.whole = true, .unit = "px"}, access.get(&Entity::graze),
                        access.set(&Entity::graze)),
         "graze", Form::tr("An overlap of fewer pixels does not hit it."));
    bind(form.addNumber(Form::tr("Max damage"), {}, access.get(&Entity::maxDamage), access.set(&Entity::maxDamage)),
         "max_damage", Form::tr("What it deals to a target that it covers entirely."));
}

void addOtherProperties(const EntityAccess& access)
{
    const auto partOf = [=](const Object& properties, const EntityType* type, bool ofFields) {
        Object part;
        for (const auto& [name, value] : properties) {
            if ((type && type->field(name)) == ofFields)
                part.append(name, value);
        }
        return part;
    };
    const auto set = [=](const Object& others) {
        if (!partOf(others, access.type(), true).empty()) {
            emit access.form.refused(Form::tr("The type has a field of that name."));
            return;
        }
        access.change([&](Entity& entity) {
            const EntityType* type = access.isType ? access.type() : typeOf(entity, *access.bench.level().types);
            entity.properties = merged(partOf(entity.properties, type, true), others);
        });
    };
    QWidget* heading =
        access.form.addProperties([=] { return partOf(access.entity().properties, access.type(), false); }, set);
    access.marked(heading, "properties", [=](const std::string& key) {
        const std::string prefix = propertyKey("");
        return key.starts_with(prefix) && !access.type()->field(key.substr(prefix.size()));
    });
}

void fillEntityForm(Form& form, const Workbench& bench)
{
    const EntityAccess access{form, bench};
    if (const std::size_t count = bench.context.entities().size(); count > 1) {
        form.addHeading(Form::tr("%1 entities").arg(count));
    } else {
        form.addText(
            Form::tr("Name"), [=] { return toQt(access.entity().name); },
            [=](const QString& name) { rename(access, name); });
        QWidget* corner = form.addPair(
            Form::tr("Position"), kAnyCoordinate, [=] { return access.entity().box.position(); },
            [=](Vec2 position) { access.change([&](Entity& entity) { entity.box = entity.box.at(position); }); });
        form.explain(corner, "box", Form::tr("The top-left corner of its box."));
    }
    QWidget* size = form.addPair(
        Form::tr("Size"), {.minimum = 0.001, .unit = "px"}, [=] { return access.entity().box.size(); },
        [=](Vec2 to) {
            access.change([&](Entity& entity) { entity.box = {entity.box.x, entity.box.y, to.x, to.y}; });
        });
    form.explain(size, "box", Form::tr("The width and height of the box that collides."));
    access.marked(size, "size", [](const std::string& key) { return key == "box"; });
    addInstanceRows(access);
    addBehaviourRows(access);
    addSpriteRows(access);
    addMaskRows(access);
    addOtherProperties(access);
}

} // namespace tilestep
