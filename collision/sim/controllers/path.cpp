#include <tilestep/sim/controllers.h>

namespace tilestep {
namespace {

class PathFollower final : public Controller {
public:
    PathFollower(const Entity& entity, const Settings& fields) : m_speed(fields.number("speed"))
    {
        std::vector<Vec2> route = fields.points("points");
        route.insert(route.begin(), entity.box.position());
        const std::vector<Vec2> wayBack =
            fields.flag("loop") ? std::vector{route.front()} : std::vector(route.rbegin(), route.rend());
        route.insert(route.end(), wayBack.begin(), wayBack.end());

        m_stops.push_back({route.front(), 0});
        for (const Vec2 point : route) {
            if (const double leg = (point - m_stops.back().point).length(); leg > 0)
                m_stops.push_back({point, m_stops.back().distance + leg});
        }
    }

    void advance(Body& body, const Input& /*input*/) const override
    {
        const double roundTrip = m_stops.back().distance;
        if (roundTrip == 0)
            return;
        double& progress = body.state.memory[0];
        progress = std::max(progress, 0.0) + m_speed * body.dt;
        if (!(progress < roundTrip))
            progress = std::fmod(progress, roundTrip);

        const auto next = std::ranges::upper_bound(m_stops, progress, {}, &Stop::distance);
        const Stop& last = *std::prev(next);
        const Vec2 heading = (next->point - last.point) / (next->distance - last.distance);
        const Vec2 delta = last.point + heading * (progress - last.distance) - body.state.position;
        body.state.velocity = delta / body.dt;
        body.move(delta);
    }

private:
    struct Stop {
        Vec2 point;
        double distance; ///< from the start
    };

    double m_speed;
    std::vector<Stop> m_stops; ///< a closed round trip
};

std::unique_ptr<Controller> createPathFollower(const Entity& entity, const Settings& fields)
{
    return std::make_unique<PathFollower>(entity, fields);
}

void presetPlatform(Entity& entity, const Box& cell, const Level& /*level*/)
{
    entity.name = "platform";
    entity.box = {cell.x, cell.y, 2 * cell.w, std::ceil(cell.h / 2)};
    entity.fields.set("points", Array{Value(cell.position() + Vec2{4 * cell.w, 0})});
}

} // namespace

ControllerType pathController()
{
    using Kind = Setting::Kind;
    static constexpr std::array kFields{
        SettingRow("speed", Kind::Number, 40, "Speed", "px/s", "Pixels a second.").inPixels(),
        SettingRow("points", Kind::Points, 0, "Waypoints", "",
                   "Where its top-left corner goes after its start, in map pixels."),
        SettingRow("loop", Kind::Flag, 0, "Goes round in a loop", "",
                   "Go from the last point straight to the start, not back the way it came.")};
    ControllerType type{.name = "path",
                        .role = ControllerType::Role::Platform,
                        .fields = settingsOf(kFields),
                        .create = createPathFollower,
                        .memory = {"progress"},
                        .solid = true};
    if (!kCompact) {
        type.summary = "Follows points, carrying its riders and pushing others.";
        type.memoryLabels = {{"along route", "How far it is into its round trip.", MemoryLabel::Unit::Pixels}};
        type.preset = presetPlatform;
    }
    return type;
}

} // namespace tilestep
