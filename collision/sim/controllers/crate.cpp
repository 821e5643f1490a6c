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

void presetCrate(Entity& entity, const Box& cell, const Level& level)
{
    entity.box = cell;
    if (std::ranges::count(*level.entities, "top_down", &Entity::controller) > 0
        || std::ranges::count(*level.entities, "grid", &Entity::controller) > 0)
        entity.fields.set("gravity", 0);
}

} // namespace

ControllerType crateController()
{
    static constexpr std::array kFields{kGravityField, kMaxFallField};
    ControllerType type{.name = "crate",
                        .fields = settingsOf(kFields),
                        .create = createFromFields<Crate>,
                        .solid = true,
                        .rides = true,
                        .formatVersion = 2};
    if (!kCompact) {
        type.summary = "Is pushed by walkers, falls, and carries what stands on it.";
        type.preset = presetCrate;
    }
    return type;
}

} // namespace tilestep
