#pragma once

#include <tilestep/sim/controller.h>

// The built-in controllers. Each has a source file of its own.

namespace tilestep {

[[nodiscard]] ControllerType topDownController();
[[nodiscard]] ControllerType platformerController();
[[nodiscard]] ControllerType gridController();
[[nodiscard]] ControllerType patrolController();
[[nodiscard]] ControllerType projectileController();
[[nodiscard]] ControllerType pathController();
[[nodiscard]] ControllerType staticController();

/// A box of whole pixels, that share of a cell's size, in the middle of the cell's bottom.
[[nodiscard]] inline Box standingIn(const Box& cell, Vec2 share)
{
    const Vec2 size{std::ceil(cell.w * share.x), std::ceil(cell.h * share.y)};
    return {cell.x + std::floor((cell.w - size.x) / 2), cell.bottom() - size.y, size.x, size.y};
}

/// `contacts` without the sides that only a conveyor pressed against a wall. Those must not cost the entity the speed
/// that it is gathering the other way.
[[nodiscard]] inline Contacts withoutBeltContacts(Contacts contacts, Vec2 velocity, Vec2 belt)
{
    for (const Axis axis : kAxes) {
        if (velocity[axis] * belt[axis] < 0)
            contacts.set(leadingSide(axis, belt[axis]), false);
    }
    return contacts;
}

/// The speed after one frame on ground with `friction`, when it would otherwise go from `current` to `wanted`.
[[nodiscard]] inline double withFriction(double current, double wanted, double friction)
{
    constexpr double kSettled = 0.01;
    return friction >= 1 || std::abs(wanted - current) < kSettled ? wanted : current + (wanted - current) * friction;
}

} // namespace tilestep
