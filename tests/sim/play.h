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
            reactions.insert(reactions.end(), report.reactions.begin(), report.reactions.end());
            reached = hull(reached, Box{}.at(entity().position));
        }
        return *this;
    }
    Play& wait(int frames = 1) { return hold({}, frames); }

    [[nodiscard]] Items items() const { return simulation.itemsIn(state); }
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
    std::vector<Reaction> reactions;
    Box reached = Box{}.at(entity().position); ///< around every position that entity 0 has had
};

/// An entity that is named after its controller.
inline Entity actor(const std::string& controller, Box box, Object fields = {}, const std::string& resolver = {})
{
    return {
        .name = controller, .box = box, .controller = controller, .resolver = resolver, .fields = std::move(fields)};
}

/// A hero of 12 by 14 pixels, who stands in the middle of a cell.
inline Entity heroAt(Cell cell, Object fields = {}, const std::string& controller = "platformer")
{
    return {.name = "hero",
            .box = {16.0 * cell.col + 2, 16.0 * cell.row + 2, 12, 14},
            .controller = controller,
            .fields = std::move(fields)};
}

/// A fixture that fills a cell, with one rule.
inline Entity thingAt(const std::string& name, Cell cell, TouchRule rule, bool solid = false)
{
    return {
        .name = name, .box = {16.0 * cell.col, 16.0 * cell.row, 16, 16}, .solid = solid, .onTouch = {std::move(rule)}};
}

inline Entity markerAt(const std::string& name, Cell cell)
{
    return {.name = name, .box = {16.0 * cell.col, 16.0 * cell.row, 16, 16}};
}

inline Entity keyAt(Cell cell, const std::string& name = "key", const std::string& item = "key")
{
    return thingAt(name, cell, {.give = {{item, 1}}, .remove = true});
}

inline Entity doorAt(Cell cell, const std::string& name = "door", const std::string& item = "key")
{
    return thingAt(name, cell, {.spend = {{item, 1}}, .remove = true}, true);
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
