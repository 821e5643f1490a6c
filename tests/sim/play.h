#pragma once

#include "resolve/outcome.h"
#include "support/sketch.h"

#include <tilestep/sim/simulation.h>

namespace tilestep::test {

/// Plays a level at 60 frames a second, and keeps every event. Entity 0 is the one under test.
class Play {
public:
    explicit Play(const Level& level, const Rules& rules = Rules::builtIn())
        : simulation(*Simulation::create(level, 60, rules)), state(simulation.start())
    {
    }
    Play(const std::vector<std::string>& rows, std::vector<Entity> entities)
        : Play(sketchLevel(rows, std::move(entities)))
    {
    }

    Play& hold(std::initializer_list<Action> actions, int frames = 1)
    {
        for (FrameReport report; frames > 0; --frames) {
            simulation.step(state, Input::holding(actions), &report);
            events.insert(events.end(), report.events.begin(), report.events.end());
            reached = hull(reached, Box{}.at(entity().position));
        }
        return *this;
    }
    Play& wait(int frames = 1) { return hold({}, frames); }

    [[nodiscard]] const EntityState& entity(int index = 0) const { return state.entities[index]; }
    [[nodiscard]] QString where(int index = 0) const { return outcome(entity(index).position, entity(index).contacts); }

    [[nodiscard]] std::vector<Event> eventsOf(Event::Kind kind, int index = 0) const
    {
        std::vector<Event> found = events;
        std::erase_if(found, [&](const Event& event) { return event.kind != kind || event.entity != index; });
        return found;
    }
    [[nodiscard]] int count(Event::Kind kind, int index = 0) const
    {
        return static_cast<int>(eventsOf(kind, index).size());
    }

    Simulation simulation;
    State state;
    std::vector<Event> events;
    Box reached = Box{}.at(entity().position); ///< around every position that entity 0 has had
};

/// An entity that is named after its controller.
inline Entity actor(const std::string& controller, Box box, Object fields = {}, const std::string& resolver = {})
{
    return {
        .name = controller, .box = box, .controller = controller, .resolver = resolver, .fields = std::move(fields)};
}

/// A sketched level in which the letter `x` is `tile`.
inline Level levelWith(const std::vector<std::string>& rows, Tile tile, bool solid, std::vector<Entity> entities)
{
    Level level = sketchLevel(rows, std::move(entities));
    level.map.setTile('x', std::move(tile));
    level.map.setSolid('x', solid);
    return level;
}

} // namespace tilestep::test
