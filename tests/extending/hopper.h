#pragma once

#include <tilestep/sim/controller.h>

namespace tilestep::test {

class Hopper final : public Controller {
public:
    explicit Hopper(double hop) : m_hop(hop) {}

    void advance(Body& body, const Input& input) const override
    {
        if (input.has(Action::Right)) {
            body.move({m_hop, 0});
            ++body.state.memory[0];
        }
    }

private:
    double m_hop;
};

inline ControllerType hopperController()
{
    return {
        .name = "hopper",
        .summary = "Hops to the right.",
        .role = ControllerType::Role::Player,
        .fields = {{"hop", Setting::Kind::Number, 10, "Pixels."}},
        .create = [](const Entity&, const Settings& fields) { return std::make_unique<Hopper>(fields.number("hop")); },
        .memory = {"hops"},
        .memoryLabels = {{"hops so far"}},
        .preset = [](Entity& entity, const Box& cell, const Level&) { entity.box = cell.grown(-4); }};
}

} // namespace tilestep::test
