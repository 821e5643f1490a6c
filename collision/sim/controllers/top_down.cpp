#include "footing.h"
#include "mobility.h"

#include <tilestep/resolve/substep.h>
#include <tilestep/sim/controllers.h>

namespace tilestep {
namespace {

class TopDown final : public BoundedController {
public:
    explicit TopDown(const Settings& fields)
        : m_speed(fields.number("speed")), m_cornerCorrection(fields.number("corner_correction"))
    {
    }

    void advance(Body& body, const Input& input) const override
    {
        const double friction = body.tileAtCentre().friction;
        const Vec2 wanted = walkingVelocity(input.direction(), m_speed);
        Vec2& velocity = body.state.velocity;
        for (const Axis axis : kAxes) {
            const double boost = body.state.boost[axis];
            velocity[axis] = withFriction(velocity[axis], boost == 0 ? wanted[axis] : wanted[axis] + boost, friction);
        }
        if (wanted.x != 0)
            body.state.facesLeft = wanted.x < 0;

        const Vec2 belt = beltSpeed(body, tileAtCentreOf);
        const Vec2 delta = (velocity + belt) * body.dt;
        // One who walks at a slant slides past a corner anyway.
        for (const Axis axis : kAxes) {
            if (wanted[axis] != 0 && delta[across(axis)] == 0)
                nudgePastCorner(body, axis, delta[axis], m_cornerCorrection, Contacts::all());
        }
        Contacts blocked = body.move(delta);
        // `down` is also set for a box that merely rests against a wall, which must not cost it a move upward.
        blocked.set(Side::Down, blocked.has(Side::Down) && velocity.y > 0);
        body.stopAt(withoutBeltContacts(blocked, velocity, belt));
        wearOffBoost(body.state);
    }

    void launch(EntityState& state, const Launch& velocity) const override
    {
        Controller::launch(state, velocity);
        state.boost = {velocity.x.value_or(state.boost.x), velocity.y.value_or(state.boost.y)};
    }

    [[nodiscard]] Handling handling(const TileMap& /*map*/) const override
    {
        return {.keys = Input::holding({Action::Left, Action::Right, Action::Up, Action::Down}).keys,
                .oppositesCancel = true};
    }

    [[nodiscard]] Mobility mobility(double /*dt*/) const override
    {
        return {.speed = m_speed, .nudge = m_cornerCorrection};
    }

private:
    double m_speed;
    double m_cornerCorrection;
};

} // namespace

ControllerType topDownController()
{
    static constexpr std::array kFields{
        SettingRow("speed", Setting::Kind::Number, 90, "Speed", "px/s", "Pixels a second.").inPixels(),
        kCornerCorrectionField};
    ControllerType type{.name = "top_down",
                        .role = ControllerType::Role::Player,
                        .fields = settingsOf(kFields),
                        .create = createFromFields<TopDown>,
                        .pushes = true};
    if (!kCompact) {
        type.summary = "Walks in eight directions.";
        type.label = "Top-down";
        type.preset = [](Entity& entity, const Box&, const Level&) { entity.fields.set("corner_correction", 4); };
    }
    return type;
}

} // namespace tilestep
