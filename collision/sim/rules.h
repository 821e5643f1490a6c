#pragma once

#include <tilestep/sim/controller.h>

namespace tilestep {

/// The resolvers, controllers and input actions that levels and replays may name. To bring your own, copy
/// builtIn() and add to it.
struct Rules {
    std::vector<Resolver> resolvers;
    std::vector<ControllerType> controllers;
    std::vector<std::string> actions; ///< by Action; at most Input::kMostActions

    [[nodiscard]] static const Rules& builtIn();

    /// The error names what there is to choose from.
    [[nodiscard]] Result<const Resolver*> resolver(std::string_view name) const;
    [[nodiscard]] Result<const ControllerType*> controller(std::string_view name) const;
    [[nodiscard]] Result<Action> action(std::string_view name) const;

    /// The entity's own resolver, or its controller's.
    [[nodiscard]] Result<const Resolver*> resolverOf(const Entity& entity) const;

    /// Checks an entity's box, controller, fields, resolver, options and rules. The error's place is the key in the
    /// entity.
    [[nodiscard]] Result<> check(const Entity& entity) const;
};

/// Succeeds if the box is finite, within the limits and has a positive size.
[[nodiscard]] Result<> checkBox(const Box& box);

} // namespace tilestep
