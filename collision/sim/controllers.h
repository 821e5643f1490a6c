#pragma once

#include <tilestep/sim/controller.h>
#include <tilestep/world/setting_row.h>

// The built-in controllers. Each has a source file of its own. A compact build leaves out what they tell an editor.

namespace tilestep {

[[nodiscard]] ControllerType topDownController();
[[nodiscard]] ControllerType platformerController();
[[nodiscard]] ControllerType gridController();
[[nodiscard]] ControllerType patrolController();
[[nodiscard]] ControllerType projectileController();
[[nodiscard]] ControllerType pathController();
[[nodiscard]] ControllerType staticController();
[[nodiscard]] ControllerType crateController();

[[nodiscard]] std::vector<Setting> platformerFields();

template <typename Made>
[[nodiscard]] std::unique_ptr<Controller> createFromFields(const Entity& /*entity*/, const Settings& fields)
{
    return std::make_unique<Made>(fields);
}

/// A box of whole pixels, that share of a cell's size, in the middle of the cell's bottom.
[[nodiscard]] inline Box standingIn(const Box& cell, Vec2 share)
{
    const Vec2 size{std::ceil(cell.w * share.x), std::ceil(cell.h * share.y)};
    return {cell.x + std::floor((cell.w - size.x) / 2), cell.bottom() - size.y, size.x, size.y};
}

} // namespace tilestep
