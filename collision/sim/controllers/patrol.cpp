#include "footing.h"

#include <tilestep/sim/controllers.h>

namespace tilestep {
namespace {

class Patrol final : public Controller {
public:
    explicit Patrol(const Settings& fields)
        : m_speed(fields.number("speed")), m_gravity(fields.number("gravity")), m_maxFall(fields.number("max_fall")),
          m_turnsAtEdges(fields.flag("turn_at_edges")),
          m_firstWay(
              kSides[std::ranges::find(kSideNames, *fields.value("direction").as<std::string>()) - kSideNames.begin()])
    {
    }

    void prepare(EntityState& state) const override { state.facesLeft = m_firstWay == Side::Left; }

    void advance(Body& body, const Input& /*input*/) const override
    {
        EntityState& state = body.state;
        double& turned = state.memory[0];
        const Axis axis = axisOf(m_firstWay);
        const bool falls = axis == Axis::X && m_gravity > 0;
        const bool grounded = falls && state.contacts.has(Side::Down);
        Side way = turned != 0 ? opposite(m_firstWay) : m_firstWay;
        if (state.contacts.has(way) || (grounded && m_turnsAtEdges && edgeAhead(body, way))) {
            body.note(state.contacts.has(way) ? "It turned at a wall." : "It turned at an edge.");
            way = opposite(way);
            turned = turned != 0 ? 0 : 1;
        }

        state.facesLeft = way == Side::Left;
        state.velocity[axis] = signOf(way) * m_speed;
        if (falls)
            state.velocity.y = std::min(state.velocity.y + m_gravity * body.dt, m_maxFall);
        const Vec2 belt{grounded ? beltSpeed(body, tileUnder).x : 0, 0};
        body.stopAt(body.move((state.velocity + belt) * body.dt, {.grounded = grounded}));
    }

private:
    /// Whether a body's length further on there would be no ground, not even down a slope.
    [[nodiscard]] bool edgeAhead(const Body& body, Side way) const
    {
        const double distance = signOf(way) * (body.box().w + m_speed * body.dt);
        const auto findsGround = [&](int hops) {
            Box box = body.box();
            for (int hop = 0; hop < hops; ++hop) {
                const Box ahead = body.tryMove(box, {distance / hops, 0}, {.grounded = true}).box;
                const Resolution landing = body.tryMove(ahead, {0, body.map.tileSize().y / 2});
                if (!landing.contacts.has(Side::Down))
                    return false;
                box = landing.box;
            }
            return true;
        };
        // Only `smooth` keeps to a descending slope. For the others, short hops tell a slope from a drop.
        constexpr int kShortHops = 8;
        return !findsGround(1) && !findsGround(kShortHops);
    }

    double m_speed;
    double m_gravity;
    double m_maxFall;
    bool m_turnsAtEdges;
    Side m_firstWay;
};

} // namespace

ControllerType patrolController()
{
    using Kind = Setting::Kind;
    static constexpr std::array kFields{
        SettingRow("speed", Kind::Number, 40, "Speed", "px/s", "Pixels a second.").inPixels(),
        SettingRow("direction", Kind::Choice, static_cast<int>(Side::Right), "", "",
                   "The way it sets off. Up and down ignore gravity.")
            .among(kSideNames),
        kGravityField, kMaxFallField,
        SettingRow("turn_at_edges", Kind::Flag, 1, "Turns at edges", "", "Turn back rather than walk off the ground.")};
    ControllerType type{.name = "patrol",
                        .fields = settingsOf(kFields),
                        .create = createFromFields<Patrol>,
                        .memory = {"turned"},
                        .rides = true,
                        .pushes = true};
    if (!kCompact) {
        type.summary = "Walks to and fro, turning at walls and edges.";
        type.memoryLabels = {
            {"turned round", "Whether it walks against its first direction.", MemoryLabel::Unit::Flag}};
        type.preset = [](Entity& entity, const Box&, const Level&) { entity.deadly = true; };
    }
    return type;
}

} // namespace tilestep
