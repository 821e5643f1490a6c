#include "rule_form.h"

#include "formats/import/hero.h"
#include "panels/widgets.h"

#include <tilestep/analysis/explanation.h>
#include <tilestep/geometry/text.h>

#include <QMenu>
#include <QToolButton>

namespace tilestep {
namespace {

/// One of the three lists of items that a rule has.
struct ItemList {
    Items TouchRule::*items;
    QString label;
    QString command;
};

std::array<ItemList, 3> itemLists()
{
    return {{{&TouchRule::need, Form::tr("Needs"), Form::tr("Need an item")},
             {&TouchRule::spend, Form::tr("Spends"), Form::tr("Spend an item")},
             {&TouchRule::give, Form::tr("Gives"), Form::tr("Give an item")}}};
}

bool usesTimers(const TouchRule& rule)
{
    return rule.remove || !rule.toggle.empty() || rule.after > 0 || rule.back > 0;
}

/// In the level and its types, and in a project, in all rooms.
std::set<std::string> itemsNamedIn(const Document& document)
{
    std::set<std::string> names;
    const auto addItemsOf = [&](const Entity& entity) {
        for (const TouchRule& rule : entity.onTouch) {
            for (const Items* items : {&rule.need, &rule.spend, &rule.give})
                std::ranges::transform(*items, std::inserter(names, names.end()), &Items::value_type::first);
        }
    };
    const Project* project = document.project();
    for (int room = 0; room < (project ? project->size() : 1); ++room)
        std::ranges::for_each(*(project ? (*project)[room].level : document.level()).entities, addItemsOf);
    for (const auto& entry : *document.level().types)
        addItemsOf(entry.second.entity);
    return names;
}

/// The rows of one rule. Only the parts that are in use have one, and a menu adds the others.
struct RuleRows {
    Form& form;
    Workbench bench;
    EntityAccess access;
    int index = 0;

    [[nodiscard]] const Entity& entity() const { return access.entity(); }
    [[nodiscard]] const TouchRule& rule() const { return entity().onTouch[index]; }

    /// For a screen reader, which must tell the rows of two rules apart.
    [[nodiscard]] QString nameOf(const QString& row) const { return Form::tr("Rule %1: %2").arg(index + 1).arg(row); }

    void changeList(const std::function<void(std::vector<TouchRule>&)>& apply) const
    {
        access.change([&](Entity& edited) {
            if (index < std::ssize(edited.onTouch))
                apply(edited.onTouch);
        });
    }
    void change(const std::function<void(TouchRule&)>& apply) const
    {
        changeList([&](std::vector<TouchRule>& rules) { apply(rules[index]); });
    }

    template <typename T>
    [[nodiscard]] auto get(T TouchRule::*member) const
    {
        return [*this, member] { return rule().*member; };
    }
    template <typename T>
    [[nodiscard]] auto set(T TouchRule::*member) const
    {
        return
            [*this, member](auto value) { change([&](TouchRule& edited) { edited.*member = static_cast<T>(value); }); };
    }

    [[nodiscard]] QToolButton* button(const QString& text, const QString& icon,
                                      const std::function<void()>& action) const
    {
        QToolButton* made = smallButton(text, icon, [*this, action] { form.commitAsOneStep(action); });
        made->setAccessibleName(nameOf(text));
        return made;
    }
    [[nodiscard]] QToolButton* dropButton(const QString& row, const std::function<void()>& action) const
    {
        return button(Form::tr("Remove %1").arg(row), "remove", action);
    }

    /// The fields that a rule can set: those of the level's hero first.
    [[nodiscard]] std::vector<const Setting*> playerFields(bool onlyTheHeros) const
    {
        const Entity* hero = findHero(bench.level(), bench.rules());
        std::vector<const Setting*> fields;
        for (const ControllerType& type : bench.rules().controllers) {
            const bool isHeros = hero && hero->controller == type.name;
            if (type.role == ControllerType::Role::Player && (isHeros || !hero || !onlyTheHeros))
                std::ranges::transform(type.fields, std::inserter(fields, isHeros ? fields.begin() : fields.end()),
                                       [](const Setting& field) { return &field; });
        }
        return fields;
    }
};

void addRuleHeading(const RuleRows& rows)
{
    const auto shift = [rows](int by) {
        rows.changeList([&](std::vector<TouchRule>& rules) {
            if (rows.index + by < std::ssize(rules))
                std::swap(rules[rows.index], rules[rows.index + by]);
        });
    };
    QToolButton* up = rows.button(Form::tr("Try earlier"), "up", [shift] { shift(-1); });
    QToolButton* down = rows.button(Form::tr("Try later"), "down", [shift] { shift(1); });
    up->setEnabled(rows.index > 0);
    down->setEnabled(rows.index + 1 < std::ssize(rows.entity().onTouch));
    QToolButton* remove = rows.button(Form::tr("Remove the rule"), "remove", [rows] {
        rows.changeList([&](std::vector<TouchRule>& rules) { rules.erase(rules.begin() + rows.index); });
    });
    rows.form.addRow(sideBySide({nullptr, up, down, remove}), Form::tr("Rule %1").arg(rows.index + 1));
    rows.form.addNote([rows] { return Form::tr("It %1.").arg(toQt(effectsOf(rows.rule()))); })
        ->setAccessibleName(rows.nameOf(Form::tr("Summary")));
}

void addItemRow(const RuleRows& rows, const ItemList& list, int place)
{
    const auto items = list.items;
    const auto item = [=] { return *std::next((rows.rule().*items).begin(), place); };
    const auto changeItem = [=](const std::function<void(Items&, Items::iterator)>& apply) {
        rows.change([&, name = item().first](TouchRule& rule) {
            if (const auto found = (rule.*items).find(name); found != (rule.*items).end())
                apply(rule.*items, found);
        });
    };
    const auto rename = [=](const QString& text) {
        const std::string name = text.trimmed().toStdString();
        if (name.empty() || (name != item().first && (rows.rule().*items).contains(name))) {
            emit rows.form.refused(Form::tr("Each item of a list needs a name of its own."));
            return;
        }
        changeItem([&](Items& all, Items::iterator old) {
            const int count = old->second;
            all.erase(old);
            all[name] = count;
        });
    };
    const QString row = place == 0 ? list.label : QString("%1 %2").arg(list.label).arg(place + 1);
    QWidget* count = rows.form.numberControl(
        rows.nameOf(Form::tr("%1, count").arg(row)), {1, limits::kItemCount, true}, [=] { return item().second; },
        [=](double value) { changeItem([&](Items&, Items::iterator found) { found->second = floorToInt(value); }); });
    count->setFixedWidth(48);
    QWidget* name = rows.form.textControl(
        rows.nameOf(row), [=] { return toQt(item().first); }, rename,
        [rows] { return toQtList(itemsNamedIn(rows.bench.document())); });
    const auto drop = [=] { changeItem([](Items& all, Items::iterator old) { all.erase(old); }); };
    rows.form.addRow(sideBySide({name, count, rows.dropButton(row, drop)}), list.label);
}

void addFieldRows(const RuleRows& rows, const Object::Member& member)
{
    const std::string name = member.first;
    const std::vector<const Setting*> fields = rows.playerFields(false);
    // The rule is valid, so some player's controller takes the value.
    const Setting& field = **std::ranges::find_if(
        fields, [&](const Setting* candidate) { return candidate->name == name && candidate->check(member.second); });
    const auto values = [rows, field] {
        // An undo can bring back a value that only another controller's field of this name takes.
        return field.check(*rows.rule().set.find(field.name)) ? rows.rule().set : Object();
    };
    QWidget* control = rows.form.settingControl(
        rows.nameOf(toQt(name)), field, values,
        [=](const Value& value) { rows.change([&](TouchRule& rule) { rule.set.set(name, value); }); }, false);
    const auto drop = [=] { rows.change([&](TouchRule& rule) { rule.set.erase(name); }); };
    rows.form.addRow(sideBySide({control, rows.dropButton(toQt(name), drop)}), labelOf(field));
}

void addLaunchRow(const RuleRows& rows, std::optional<double> Launch::*axis, const QString& label)
{
    if (!(rows.rule().launch.*axis))
        return;
    const auto set = [=](std::optional<double> speed) {
        rows.change([&](TouchRule& rule) { rule.launch.*axis = speed; });
    };
    QWidget* speed = rows.form.numberControl(
        rows.nameOf(label), kAnyCoordinate, [=] { return *(rows.rule().launch.*axis); }, set);
    speed->setToolTip(Form::tr("Pixels a second; right and down are positive. An axis with no row keeps its speed."));
    rows.form.addRow(sideBySide({speed, rows.dropButton(label, [set] { set({}); })}), label);
}

/// `replace` is given the old name and the new one, which is empty to remove the link.
void addLinkRow(const RuleRows& rows, const QString& label, const QString& row, const Form::Get<std::string>& target,
                const std::function<void(TouchRule&, const std::string&, const std::string&)>& replace)
{
    const auto retarget = [=](const std::string& name) {
        rows.change([&, old = target()](TouchRule& rule) { replace(rule, old, name); });
    };
    QWidget* name = rows.access.referenceControl(rows.nameOf(row), target, retarget, false);
    rows.form.addRow(sideBySide({name, rows.dropButton(row, [=] { retarget({}); })}), label);
}

void addLinkRows(const RuleRows& rows)
{
    if (!rows.rule().goTo.empty())
        addLinkRow(rows, Form::tr("Sends to"), Form::tr("Sends to"), rows.get(&TouchRule::goTo),
                   [](TouchRule& rule, const std::string&, const std::string& name) { rule.goTo = name; });
    const QString label = Form::tr("Toggles");
    for (std::size_t place = 0; place < rows.rule().toggle.size(); ++place) {
        addLinkRow(
            rows, label, place == 0 ? label : QString("%1 %2").arg(label).arg(place + 1),
            [=] { return rows.rule().toggle[place]; },
            [](TouchRule& rule, const std::string& old, const std::string& name) {
                // Named twice, an entity would be toggled back at once.
                if (name.empty() || (name != old && std::ranges::count(rule.toggle, name) > 0))
                    std::erase(rule.toggle, old);
                else
                    std::ranges::replace(rule.toggle, old, name);
            });
    }
}

void fillPartsMenu(QMenu& menu, const RuleRows& rows)
{
    const auto offer = [rows](QMenu& target, QString text, const std::function<void(TouchRule&)>& apply) {
        return target.addAction(text.replace('&', "&&"), &rows.form,
                                [=] { rows.form.commitAsOneStep([&] { rows.change(apply); }); });
    };
    const TouchRule& now = rows.rule();
    for (const ItemList& list : itemLists()) {
        QMenu* items = menu.addMenu(list.command);
        std::set<std::string> names = itemsNamedIn(rows.bench.document());
        std::string fresh = "item";
        for (int number = 2; names.contains(fresh); ++number)
            fresh = concat("item", number);
        const auto adding = [&](const std::string& name) {
            return [name, member = list.items](TouchRule& rule) { (rule.*member).try_emplace(name, 1); };
        };
        for (const std::string& name : names)
            offer(*items, toQt(name), adding(name))->setEnabled(!(now.*list.items).contains(name));
        offer(*items, Form::tr("A new item"), adding(fresh));
    }

    QMenu* fields = menu.addMenu(Form::tr("Set a field of the hero"));
    std::set<std::string> offered;
    const Entity* hero = findHero(rows.bench.level(), rows.bench.rules());
    const Object own = hero ? hero->activeFields() : Object();
    for (const Setting* field : rows.playerFields(true)) {
        const Value value = own.find(field->name) ? *own.find(field->name) : field->fallback;
        if (offered.insert(field->name).second)
            offer(*fields, labelOf(*field), [field, value](TouchRule& rule) {
                rule.set.set(field->name, value);
            })->setEnabled(!now.set.find(field->name));
    }

    const double speed = 300.0 * rows.bench.level().map.tileHeight() / 16;
    offer(menu, Form::tr("Launch sideways"), [speed](TouchRule& rule) {
        rule.launch.x = speed;
    })->setEnabled(!now.launch.x);
    offer(menu, Form::tr("Launch up or down"), [speed](TouchRule& rule) {
        rule.launch.y = -speed;
    })->setEnabled(!now.launch.y);

    QMenu* toggles = menu.addMenu(Form::tr("Toggle an entity"));
    QMenu* places = menu.addMenu(Form::tr("Send the hero to"));
    const auto toggle = [rows](const std::string& name) {
        rows.change([&](TouchRule& rule) {
            if (std::ranges::count(rule.toggle, name) == 0)
                rule.toggle.push_back(name);
        });
    };
    rows.access.offerEntities(*toggles, toggle, [taken = now.toggle](const std::string& name) {
        return std::ranges::count(taken, name) > 0;
    });
    rows.access.offerEntities(*places, rows.set(&TouchRule::goTo));
    for (QMenu* part : {fields, toggles, places})
        part->setEnabled(!part->isEmpty());
}

void addRowsOfRule(const RuleRows& rows)
{
    Form& form = rows.form;
    const auto named = [&](QWidget* control, const QString& help) {
        control->setAccessibleName(rows.nameOf(control->accessibleName()));
        control->setToolTip(help);
    };
    addRuleHeading(rows);
    named(form.addChoice(
              Form::tr("From"),
              {Form::tr("any side"), Form::tr("the left"), Form::tr("the right"), Form::tr("above"), Form::tr("below")},
              [rows] { return rows.rule().from ? static_cast<int>(*rows.rule().from) + 1 : 0; },
              [rows](int choice) {
                  rows.set (&TouchRule::from)(choice == 0 ? std::nullopt : std::optional(kSides[choice - 1]));
              }),
          Form::tr("The rule applies only to a touch from there. One from above is a stomp, which is not deadly."));
    for (const ItemList& list : itemLists()) {
        for (int place = 0; place < std::ssize(rows.rule().*list.items); ++place)
            addItemRow(rows, list, place);
    }
    for (const Object::Member& member : rows.rule().set)
        addFieldRows(rows, member);
    addLaunchRow(rows, &Launch::x, Form::tr("Launch x"));
    addLaunchRow(rows, &Launch::y, Form::tr("Launch y"));
    addLinkRows(rows);
    named(form.addFlag(Form::tr("Checkpoint"), rows.get(&TouchRule::checkpoint), rows.set(&TouchRule::checkpoint)),
          Form::tr("The hero returns here after a death."));
    named(form.addFlag(Form::tr("Disappears"), rows.get(&TouchRule::remove), rows.set(&TouchRule::remove)),
          Form::tr("This entity stops being present."));
    if (usesTimers(rows.rule())) {
        const NumberRange frames{0, limits::kFrames, true};
        named(form.addNumber(Form::tr("After"), frames, rows.get(&TouchRule::after), rows.set(&TouchRule::after)),
              Form::tr("Frames until it disappears or toggles."));
        named(form.addNumber(Form::tr("Back after"), frames, rows.get(&TouchRule::back), rows.set(&TouchRule::back)),
              Form::tr("Frames from then until that is undone; 0 is never."));
    }

    QToolButton* add = rows.access.menuButton(Form::tr("Add a condition or effect"), {},
                                              [rows](QMenu& menu) { fillPartsMenu(menu, rows); });
    add->setAccessibleName(rows.nameOf(add->text()));
    form.addRow(sideBySide({add, nullptr}));
}

} // namespace

void addRuleRows(const EntityAccess& access)
{
    Form& form = access.form;
    access.marked(form.addHeading(Form::tr("When a player touches it")), "on_touch");
    for (int index = 0; index < std::ssize(access.entity().onTouch); ++index)
        addRowsOfRule({form, access.bench, access, index});
    QToolButton* add = access.button(
        Form::tr("Add a rule"), [access] { access.change([](Entity& entity) { entity.onTouch.emplace_back(); }); });
    add->setToolTip(Form::tr("Of an entity's rules, the first that applies runs."));
    form.addRow(sideBySide({add, nullptr}));
}

std::string layoutOfRules(const Entity& entity)
{
    std::string layout;
    for (const TouchRule& rule : entity.onTouch) {
        layout +=
            concat("|", rule.need.size(), " ", rule.spend.size(), " ", rule.give.size(), " ", rule.toggle.size(), " ",
                   rule.launch.x.has_value(), rule.launch.y.has_value(), rule.goTo.empty(), usesTimers(rule));
        for (const Object::Member& member : rule.set)
            layout += " " + member.first;
    }
    return layout;
}

} // namespace tilestep
