#include "controllers.h"

#include <tilestep/resolve/substep.h>

namespace tilestep {
namespace {

class TopDown final : public Controller {
public:
    explicit TopDown(const Settings& fields) : m_speed(fields.number("speed")) {}

    void advance(Body& body, const Input& input) const override
    {
        const Tile& floor = body.tileAtCentre();
        const Vec2 wanted = walkingVelocity(input.direction(), m_speed);
        Vec2& velocity = body.state.velocity;
        for (const Axis axis : kAxes)
            velocity[axis] = withFriction(velocity[axis], wanted[axis], floor.friction);
        if (wanted.x != 0)
            body.state.facesLeft = wanted.x < 0;

        Contacts blocked = body.move((velocity + floor.conveyor) * body.dt);
        // `down` is also set for a box that merely rests against a wall, which must not cost it a move upward.
        blocked.set(Side::Down, blocked.has(Side::Down) && velocity.y > 0);
        body.stopAt(withoutBeltContacts(blocked, velocity, floor.conveyor));
    }

    [[nodiscard]] Handling handling(const TileMap& /*map*/) const override
    {
        return {.keys = Input::holding({Action::Left, Action::Right, Action::Up, Action::Down}).keys,
                .oppositesCancel = true};
    }

private:
    double m_speed;
};

} // namespace

ControllerType topDownController()
{
    return {.name = "top_down",
            .summary = "Walks in eight directions.",
            .role = ControllerType::Role::Player,
            .fields = {Setting::pixels({"speed", Setting::Kind::Number, 90, "Pixels a second."})},
            .create = [](const Entity&, const Settings& fields) { return std::make_unique<TopDown>(fields); },
            .label = "Top-down"};
}

} // namespace tilestep
