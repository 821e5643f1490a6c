#include "rules.h"

#include "controllers.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

template <typename Item, typename NameOf>
Result<const Item*> findNamed(const std::vector<Item>& items, NameOf nameOf, std::string_view kind,
                              std::string_view name)
{
    if (const auto found = std::ranges::find(items, name, nameOf); found != items.end())
        return &*found;
    std::vector<std::string> known;
    std::ranges::transform(items, std::back_inserter(known), nameOf);
    return Error{.place = std::string(kind),
                 .cause = concat("unknown ", kind, " \"", name, "\": expected one of ", commaList(known))};
}

} // namespace

const Rules& Rules::builtIn()
{
    static const Rules rules{.resolvers = builtInResolvers(),
                             .controllers = {topDownController(), platformerController(), gridController(),
                                             patrolController(), projectileController(), pathController(),
                                             staticController()},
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
    return Settings((*controller(entity.controller))->fields, entity.fields).check();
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
