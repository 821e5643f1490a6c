#pragma once

#include "play.h"

namespace tilestep::test {

/// A sketched room. Its place is in cells.
inline Room roomAt(const std::string& name, std::optional<Cell> at, const std::vector<std::string>& rows,
                   std::vector<Entity> entities = {})
{
    return {.name = name,
            .at = at ? std::optional(Vec2{16.0 * at->col, 16.0 * at->row}) : std::nullopt,
            .level = sketchLevel(rows, std::move(entities))};
}

/// The first room is the start.
inline Project projectOf(std::initializer_list<Room> rooms)
{
    return {.rooms = {rooms.begin(), rooms.end()}};
}

/// Plays a project at 60 frames a second.
class Walk {
public:
    explicit Walk(const Project& project) : simulation(*Simulation::ofProject(project)), state(simulation.start()) {}

    Walk& hold(std::initializer_list<Action> actions, int frames = 1)
    {
        for (; frames > 0; --frames) {
            simulation.step(state, Input::holding(actions), &report);
            deaths += static_cast<int>(std::ranges::count(report.events, Event::Kind::Died, &Event::kind));
        }
        return *this;
    }

    /// Holds keys until the player is in another room, for at most ten seconds.
    Walk& leave(std::initializer_list<Action> actions)
    {
        for (int frame = 0, from = state.world.level; frame < 600 && state.world.level == from; ++frame)
            hold(actions);
        return *this;
    }

    [[nodiscard]] std::string room() const { return (*simulation.project())[state.world.level].name; }
    [[nodiscard]] const EntityState& hero() const { return state.entities.front(); }
    [[nodiscard]] const EntityState& entity(const std::string& name) const
    {
        return state.entities.at(simulation.in(state).level().findEntity(name).value());
    }

    Simulation simulation;
    State state;
    FrameReport report;
    int deaths = 0;
};

} // namespace tilestep::test
