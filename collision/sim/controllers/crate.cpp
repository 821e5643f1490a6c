#include "footing.h"

#include <tilestep/sim/controllers.h>

namespace tilestep {
namespace {

class Crate final : public Controller {
public:
    explicit Crate(const Settings& fields) : m_gravity(fields.number("gravity")), m_maxFall(fields.number("max_fall"))
    {
    }

    void advance(Body& body, const Input& /*input*/) const override
    {
        EntityState& state = body.state;
        if (m_gravity == 0) {
            body.stopAt(body.move(beltSpeed(body, tileAtCentreOf) * body.dt));
            return;
        }
        const bool grounded = state.contacts.has(Side::Down);
        state.velocity.y = std::min(state.velocity.y + m_gravity * body.dt, m_maxFall);
        const Vec2 belt{grounded ? beltSpeed(body, tileUnder).x : 0, 0};
        body.stopAt(body.move((state.velocity + belt) * body.dt, {.grounded = grounded}));
    }

    [[nodiscard]] bool yieldsAlong(Axis axis) const override { return axis == Axis::X || m_gravity == 0; }

private:
    double m_gravity;
    double m_maxFall;
};

} // namespace

ControllerType crateController()
{
    using Kind = Setting::Kind;
    return {
        .name = "crate",
        .summary = "Is pushed by walkers, falls, and carries what stands on it.",
        .fields = {Setting::pixels({"gravity", Kind::Number, 900, "Pixels a second squared; 0 for a top-down game."})
                       .shownAs("Gravity", "px/s²"),
                   Setting::pixels({"max_fall", Kind::Number, 400, "The fastest fall, in pixels a second."})
                       .shownAs("Fastest fall", "px/s")},
        .create = [](const Entity&, const Settings& fields) { return std::make_unique<Crate>(fields); },
        .solid = true,
        .rides = true,
        .preset =
            [](Entity& entity, const Box& cell, const Level& level) {
                entity.box = cell;
                if (std::ranges::count(*level.entities, "top_down", &Entity::controller) > 0
                    || std::ranges::count(*level.entities, "grid", &Entity::controller) > 0)
                    entity.fields.set("gravity", 0);
            },
        .formatVersion = 2};
}

} // namespace tilestep
