#include <tilestep/sim/controllers.h>

namespace tilestep {

ControllerType staticController()
{
    const auto preset = [](Entity& entity, const Box& cell, const Level& level) {
        entity.name = level.findEntity("exit") ? "pickup" : "exit";
        entity.box = cell;
    };
    return {.name = "static",
            .summary = "Stays put: a pickup, hazard, trigger, goal or block.",
            .role = ControllerType::Role::Fixture,
            .preset = preset};
}

} // namespace tilestep
