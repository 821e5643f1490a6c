#include "entity_access.h"

#include "document/edits/type_edits.h"
#include "panels/widgets.h"
#include "render/theme.h"

#include <tilestep/geometry/text.h>

#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace tilestep {
namespace {

/// The other entities that are nearest to this one. Any further off is linked by dragging, or by its name.
std::vector<std::string> namesNear(const Level& level, const Entity& entity)
{
    constexpr std::ptrdiff_t kMostOffered = 20;
    std::vector<std::pair<double, std::string>> others;
    for (const Entity& other : *level.entities) {
        if (other.name != entity.name)
            others.emplace_back((other.box.centre() - entity.box.centre()).length(), other.name);
    }
    const auto end = others.begin() + std::min(std::ssize(others), kMostOffered);
    std::partial_sort(others.begin(), end, others.end());
    std::vector<std::string> names;
    std::transform(others.begin(), end, std::back_inserter(names), [](const auto& other) { return other.second; });
    return names;
}

QStringList referableNames(const Document& document)
{
    QStringList names = toQtList(*document.level().entities, &Entity::name);
    const Project* project = document.project();
    for (int room = 0; project && room < project->size(); ++room) {
        for (int entity = 0; entity < (*project)[room].level.entities.size(); ++entity)
            names << toQt(project->nameOf({room, entity}));
    }
    return names;
}

QString menuTextOf(const std::string& name)
{
    return toQt(name).replace('&', "&&");
}

} // namespace

const Entity& EntityAccess::entity() const
{
    return isType ? type()->entity : bench.context.firstEntity();
}

const EntityType* EntityAccess::type() const
{
    const EntityTypes& types = *bench.level().types;
    return isType ? &types.at(bench.context.type()) : typeOf(entity(), types);
}

void EntityAccess::change(const std::function<void(Entity&)>& apply) const
{
    if (isType)
        return changeType(
            bench.document(), std::string(bench.context.type()), [&](EntityType& edited) { apply(edited.entity); },
            form.gesture());
    const EntityTypes& types = *bench.level().types;
    const auto ifValid = [&](Entity& edited) {
        Entity changed = edited;
        apply(changed);
        const EntityType* its = typeOf(changed, types);
        if (bench.rules().check(changed) && (!its || checkTypeFields(changed, *its)))
            edited = keepingOverrides(edited, changed, types);
    };
    bench.context.editEntities(Form::tr("Change %1").arg(toQt(entity().name)), ifValid, form.gesture());
}

QToolButton* EntityAccess::button(const QString& text, const std::function<void()>& action) const
{
    return smallButton(text, {}, [*this, action] { form.commitAsOneStep(action); });
}

QWidget* EntityAccess::marked(QWidget* control, const QString& name, const KeyTest& keys) const
{
    if (isType || !type())
        return control;
    const auto isOverridden = [*this, keys] {
        return std::ranges::any_of(
            overridesOf(entity(), baseOf(entity(), *bench.level().types)), [&](const std::string& key) {
                return keys(key) && !isIdentityKey(key) && (key != "box" || !type()->entity.box.empty());
            });
    };
    const auto reset = [*this, keys] {
        bench.context.editEntities(Form::tr("Reset %1").arg(toQt(entity().name)), [&](Entity& edited) {
            edited = withoutOverrides(edited, keys, *bench.level().types, bench.rules());
        });
    };
    form.markOverride(control, Form::tr("Reset %1").arg(name), isOverridden, reset);
    return control;
}

QWidget* EntityAccess::marked(QWidget* control, const std::string& key) const
{
    return marked(control, toQt(key), [key](const std::string& other) { return other == key; });
}

bool EntityAccess::canReferTo(const std::string& name) const
{
    const Project* project = bench.document().project();
    return project ? project->findEntity(name, bench.document().room()).has_value()
                   : bench.level().findEntity(name).has_value();
}

QWidget* EntityAccess::referenceControl(const QString& name, const Form::Get<std::string>& get,
                                        const Form::Set<const std::string&>& set, bool mayBeEmpty) const
{
    const auto enter = [*this, set, mayBeEmpty](const QString& text) {
        if (const std::string typed = text.trimmed().toStdString(); typed.empty() ? mayBeEmpty : canReferTo(typed))
            set(typed);
        else
            emit form.refused(Form::tr("No entity is named %1.").arg(text));
    };
    QWidget* field = form.textControl(
        name, [get] { return toQt(get()); }, enter, [*this] { return referableNames(bench.document()); });
    auto* missing = new QLabel(Form::tr("missing"));
    missing->setAccessibleName(Form::tr("%1 is missing").arg(name));
    missing->setToolTip(Form::tr("No entity has this name."));
    QPalette palette = missing->palette();
    palette.setColor(QPalette::WindowText, colors::kContact);
    missing->setPalette(palette);
    QWidget* row = sideBySide({field, missing});
    form.onRefresh([*this, get, missing] { missing->setVisible(!get().empty() && !canReferTo(get())); });
    return row;
}

void EntityAccess::offerEntities(QMenu& menu, const Form::Set<const std::string&>& choose, const KeyTest& isTaken) const
{
    const auto offer = [*this, choose, isTaken](QMenu& target, const std::string& text, const std::string& name) {
        target
            .addAction(menuTextOf(text), &form, [*this, choose, name] { form.commitAsOneStep([&] { choose(name); }); })
            ->setEnabled(!isTaken || !isTaken(name));
    };
    for (const std::string& name : namesNear(bench.level(), entity()))
        offer(menu, name, name);
    const Project* project = bench.document().project();
    QMenu* rooms = nullptr;
    for (int index = 0; project && index < project->size(); ++index) {
        const Shared<Room>& room = project->rooms[index];
        if (index == bench.document().room() || room->level.entities.size() == 0)
            continue;
        if (!rooms) {
            rooms = menu.addMenu(Form::tr("In another room"));
            rooms->setStyleSheet("QMenu { menu-scrollable: 1; }");
        }
        QMenu* entities = rooms->addMenu(menuTextOf(room->name));
        QObject::connect(entities, &QMenu::aboutToShow, &form, [offer, entities, room] {
            constexpr int kMostListed = 500;
            const int count = entities->isEmpty() ? std::min(room->level.entities.size(), kMostListed) : 0;
            for (int entity = 0; entity < count; ++entity)
                offer(*entities, room->level.entities[entity].name,
                      concat(room->name, "/", room->level.entities[entity].name));
        });
    }
}

QToolButton* EntityAccess::menuButton(const QString& text, const QString& icon,
                                      const std::function<void(QMenu&)>& fill) const
{
    QToolButton* opener = smallButton(text, icon, [] {});
    QObject::connect(opener, &QToolButton::clicked, opener, [&owner = form, opener, fill] {
        if (owner.isRetired())
            return;
        // The menu is not the form's child, since its commands replace the form.
        auto* menu = new QMenu(opener->window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fill(*menu);
        menu->popup(opener->mapToGlobal(opener->rect().bottomLeft()));
    });
    return opener;
}

} // namespace tilestep
