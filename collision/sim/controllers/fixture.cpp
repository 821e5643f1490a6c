#include <tilestep/sim/controllers.h>

namespace tilestep {

ControllerType staticController()
{
    ControllerType type{.name = "static", .role = ControllerType::Role::Fixture};
    if (!kCompact) {
        type.summary = "Stays put: a pickup, hazard, trigger, goal or block.";
        type.preset = [](Entity& entity, const Box& cell, const Level& level) {
            entity.name = level.findEntity("exit") ? "pickup" : "exit";
            entity.box = cell;
        };
    }
    return type;
}

} // namespace tilestep
