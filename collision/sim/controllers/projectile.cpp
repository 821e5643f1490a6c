#include <tilestep/sim/consequences.h>
#include <tilestep/sim/controllers.h>

namespace tilestep {
namespace {

class Projectile final : public Controller {
public:
    explicit Projectile(const Settings& fields)
        : m_velocity(fields.point("velocity")), m_gravity(fields.number("gravity")), m_bounce(fields.number("bounce")),
          m_repeats(fields.flag("repeat"))
    {
    }

    void prepare(EntityState& state) const override
    {
        state.velocity = m_velocity;
        state.facesLeft = m_velocity.x < 0;
    }

    void advance(Body& body, const Input& /*input*/) const override
    {
        EntityState& state = body.state;
        double& spent = state.memory[0];
        if (spent != 0) {
            if (m_repeats)
                fireAgain(body);
            return;
        }

        const EntityState before = state;
        state.velocity.y += m_gravity * body.dt;
        const Contacts contacts = body.move(state.velocity * body.dt);
        for (const Axis axis : kAxes) {
            if (state.velocity[axis] == 0 || !contacts.has(leadingSide(axis, state.velocity[axis])))
                continue;
            state.velocity[axis] =
                axis == Axis::Y && m_gravity > 0 ? rebound(body, before) : -m_bounce * state.velocity[axis];
            spent = m_bounce == 0 ? 1 : 0;
        }
        if (spent != 0)
            state.velocity = {};
        else if (state.velocity.x != 0)
            state.facesLeft = state.velocity.x < 0;

        // The pit would otherwise end it for good, later in this frame.
        if (m_repeats && pitHolding(body.map, body.box()))
            fireAgain(body);
    }

private:
    /// It goes by the speed at the point of impact, not at the end of the frame, or every bounce would lose height.
    [[nodiscard]] double rebound(const Body& body, const EntityState& before) const
    {
        const double lag = m_gravity * body.dt / 2; // a velocity is that of the middle of the frame before
        const double speed = before.velocity.y + lag;
        const double fallen = body.state.position.y - before.position.y;
        const double impact = std::sqrt(std::max(speed * speed + 2 * m_gravity * fallen, 0.0));
        return -m_bounce * std::copysign(impact, body.state.velocity.y) - lag;
    }

    void fireAgain(Body& body) const
    {
        body.state = {.position = body.entity.box.position()};
        prepare(body.state);
        body.note("It was fired again from its start.");
    }

    Vec2 m_velocity;
    double m_gravity;
    double m_bounce;
    bool m_repeats;
};

void presetProjectile(Entity& entity, const Box& cell, const Level& /*level*/)
{
    entity.box = standingIn(cell, {0.375, 0.375}).moved({0, -std::floor(cell.h / 4)});
    entity.fields.set("repeat", true);
    entity.deadly = true;
}

} // namespace

ControllerType projectileController()
{
    using Kind = Setting::Kind;
    static constexpr std::array kFields{
        SettingRow("velocity", Kind::Point, 120, "Velocity", "px/s", "Pixels a second.").inPixels(),
        SettingRow("gravity", Kind::Number, 0, "Gravity", "px/s²", "Pixels a second squared.").inPixels(),
        SettingRow("bounce", Kind::Number, 0, "Bounce keeps", "×",
                   "The share of speed kept in a bounce; with 0 it stops.")
            .within(0, 1)
            .whenTrue(1),
        SettingRow("repeat", Kind::Flag, 0, "Fires again", "",
                   "Fire again from the start once it has stopped or left the map.")};
    ControllerType type{.name = "projectile",
                        .fields = settingsOf(kFields),
                        .create = createFromFields<Projectile>,
                        .memory = {"spent"}};
    if (!kCompact) {
        type.summary = "Flies until it hits something, and may bounce.";
        type.memoryLabels = {{"spent", "Whether it has hit a wall and is about to go.", MemoryLabel::Unit::Flag}};
        type.preset = presetProjectile;
    }
    return type;
}

} // namespace tilestep
