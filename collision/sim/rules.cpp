#include "rules.h"

#include "controllers.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/spelling.h>

namespace tilestep {
namespace {

template <typename Item, typename NameOf>
Result<const Item*> findNamed(const std::vector<Item>& items, NameOf nameOf, std::string_view kind,
                              std::string_view name)
{
    // From the back, so that what a game has added wins over anything built in that has since taken its name.
    if (const auto found = std::ranges::find(items.rbegin(), items.rend(), name, nameOf); found != items.rend())
        return &*found;
    std::vector<std::string> known;
    std::ranges::transform(items, std::back_inserter(known), nameOf);
    return Error{.place = std::string(kind),
                 .cause = concat("unknown ", kind, " \"", name, "\": expected one of ", commaList(known))};
}

Result<> checkFieldToSet(const std::string& name, const Value& value, const std::vector<ControllerType>& controllers)
{
    std::vector<std::string_view> known;
    std::optional<Error> mistake;
    for (const ControllerType& type : controllers) {
        for (const Setting& field :
             type.role == ControllerType::Role::Player ? std::span(type.fields) : std::span<const Setting>()) {
            known.push_back(field.name);
            if (field.name != name)
                continue;
            const auto checked = field.check(value);
            if (checked)
                return {};
            mistake = mistake.value_or(checked.error());
        }
    }
    return Error{.place = "set." + name,
                 .cause = mistake ? mistake->cause
                                  : "no player's controller has such a field" + didYouMean(meantKey({}, name, known))};
}

Result<> checkTouchRule(const TouchRule& rule, const std::vector<ControllerType>& controllers)
{
    for (const auto& [key, items] :
         {std::pair{"need", &rule.need}, std::pair{"spend", &rule.spend}, std::pair{"give", &rule.give}}) {
        for (const auto& [name, count] : *items) {
            if (name.empty())
                return Error{.place = key, .cause = "an item needs a name"};
            if (count < 1 || count > limits::kItemCount)
                return Error{.place = concat(key, ".", name),
                             .cause = concat("expected a count from 1 to the limit of 1e9, found ", count)};
        }
    }
    for (const auto& [key, frames] : {std::pair{"after", rule.after}, std::pair{"back", rule.back}}) {
        if (frames < 0 || frames > limits::kFrames)
            return Error{.place = key,
                         .cause =
                             concat("expected frames from 0 to the limit of ", limits::kFrames, ", found ", frames)};
    }
    for (const double speed : {rule.launch.x.value_or(0), rule.launch.y.value_or(0)}) {
        if (std::isnan(speed) || std::abs(speed) > limits::kCoordinate)
            return Error{.place = "launch", .cause = concat("expected a speed within the limit of 1e9, found ", speed)};
    }
    for (const auto& [name, value] : rule.set) {
        if (auto checked = checkFieldToSet(name, value, controllers); !checked)
            return checked;
    }
    return {};
}

} // namespace

const Rules& Rules::builtIn()
{
    static const Rules rules{.resolvers = builtInResolvers(),
                             .controllers = {topDownController(), platformerController(), gridController(),
                                             patrolController(), projectileController(), pathController(),
                                             staticController(), crateController()},
                             .actions = {"left", "right", "up", "down", "jump", "dash"}};
    return rules;
}

Result<const Resolver*> Rules::resolver(std::string_view name) const
{
    return findNamed(resolvers, &Resolver::name, "resolver", name);
}

Result<const ControllerType*> Rules::controller(std::string_view name) const
{
    return findNamed(controllers, &ControllerType::name, "controller", name);
}

Result<Action> Rules::action(std::string_view name) const
{
    const auto found = findNamed(actions, std::identity(), "key", name);
    if (!found)
        return found.error();
    return static_cast<Action>(*found - actions.data());
}

Result<const Resolver*> Rules::resolverOf(const Entity& entity) const
{
    const auto type = controller(entity.controller);
    if (!type)
        return type.error();
    return resolver(entity.resolver.empty() ? (*type)->resolver : entity.resolver);
}

Result<> Rules::check(const Entity& entity) const
{
    if (auto box = checkBox(entity.box); !box)
        return box;
    const auto chosen = resolverOf(entity);
    if (!chosen)
        return chosen.error();
    if (const auto options = (*chosen)->readOptions(entity.options); !options)
        return Error{.place = "options." + options.error().place, .cause = options.error().cause};
    for (std::size_t index = 0; index < entity.onTouch.size(); ++index) {
        if (const auto rule = checkTouchRule(entity.onTouch[index], controllers); !rule)
            return Error{.place = concat("on_touch", entity.onTouch.size() > 1 ? concat("[", index, "]") : "", ".",
                                         rule.error().place),
                         .cause = rule.error().cause};
    }
    const std::vector<Setting>& declared = (*controller(entity.controller))->fields;
    return entity.idleFields.empty() ? Settings(declared, entity.fields).check()
                                     : Settings(declared, entity.activeFields()).check();
}

Result<> checkBox(const Box& box)
{
    for (const double number : {box.x, box.y, box.w, box.h}) {
        if (std::isnan(number) || std::abs(number) > limits::kCoordinate)
            return Error{.place = "box", .cause = concat("expected a number within the limit of 1e9, found ", number)};
    }
    if (box.empty())
        return Error{.place = "box", .cause = concat("the size must be above zero, but is ", box.w, " by ", box.h)};
    return {};
}

} // namespace tilestep
