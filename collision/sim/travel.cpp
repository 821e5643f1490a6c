#include "travel.h"

#include "reactions.h"
#include "room_margin.h"

namespace tilestep {
namespace {

void runTimersElsewhere(const Simulation& simulation, State& state)
{
    const Project& project = *simulation.project();
    std::vector<WorldState::Elsewhere::Timer> timers = std::exchange(state.world.elsewhere.timers, {});
    for (WorldState::Elsewhere::Timer& timer : timers) {
        const TouchRule& rule = project[timer.entity].onTouch[timer.rule];
        const bool takesEffect = ++timer.age == rule.after;
        const bool isOver = timer.age >= rule.after + rule.back;
        if (!isOver)
            state.world.elsewhere.timers.push_back(timer);
        if (!takesEffect && !isOver)
            continue;
        for (const std::string& name : rule.toggle) {
            if (const auto other = project.findEntity(name, timer.entity.room))
                setPresent(simulation, state, *other, !isPresent(simulation, state, *other));
        }
        if (rule.remove)
            setPresent(simulation, state, timer.entity, !takesEffect);
    }
}

void crossSeam(const Simulation& from, const Simulation& to, State& state)
{
    const std::vector<WorldState::Touch> touches = state.world.touches;
    leaveRoom(from, state);
    enterRoom(to, state);
    Vec2& position = state.entities.front().position;
    position = position + shiftBetween((*from.project())[from.room()], (*from.project())[to.room()]);
    for (const WorldState::Touch touch : touches) {
        if (const auto entity = to.indexOf(from.actors()[touch.entity].id); entity && touch.player == 0)
            state.world.touches.push_back({0, *entity, touch.isStomp});
    }
}

void goTo(const Simulation& from, const Simulation& to, State& state, EntityId place)
{
    leaveRoom(from, state);
    enterRoom(to, state);
    const Simulation::Actor& player = to.actors().front();
    const auto index = to.indexOf(place);
    // Where a room has a player of its own, that is where the project's is written to stand.
    const Vec2 position = index > 0 ? arrivalAt(to, state, 0, *index) : player.entity->box.position();
    putPlayer(to, state, 0, position, index.value_or(0));
}

} // namespace

void travel(const Simulation& simulation, State& state, std::optional<EntityId> journey, FrameReport* report)
{
    if (!state.world.elsewhere.timers.empty())
        runTimersElsewhere(simulation, state);
    const auto room = journey
                          ? journey->room
                          : roomBeyond(*simulation.project(), simulation.room(), simulation.boxOf(state, 0).centre());
    if (!room)
        return;
    if (report) {
        report->departure = state;
        report->enteredRoom = *room;
    }
    if (journey)
        goTo(simulation, simulation.inRoom(*room), state, *journey);
    else
        crossSeam(simulation, simulation.inRoom(*room), state);
}

void leaveRoom(const Simulation& simulation, State& state)
{
    WorldState& world = state.world;
    const std::vector<Simulation::Actor>& actors = simulation.actors();
    for (std::size_t entity = 1; entity < actors.size(); ++entity) {
        if (state.entities[entity].present != actors[entity].entity->present)
            flip(world.elsewhere.flipped, actors[entity].id);
    }
    for (const auto [entity, rule, age] : std::exchange(world.timers, {}))
        world.elsewhere.timers.push_back({actors[entity].id, rule, age});
    if (const int checkpoint = std::exchange(world.checkpoint, -1); checkpoint >= 0)
        world.elsewhere.checkpoint = actors[checkpoint].id;
    world.touches.clear();
    state.entities.resize(1);
}

void enterRoom(const Simulation& simulation, State& state)
{
    WorldState& world = state.world;
    WorldState::Elsewhere& elsewhere = world.elsewhere;
    world.level = simulation.room();
    for (int entity = 1; entity < std::ssize(simulation.actors()); ++entity) {
        EntityState& added = state.entities.emplace_back(simulation.startOf(entity));
        if (const EntityId id = simulation.actors()[entity].id; std::ranges::binary_search(elsewhere.flipped, id)) {
            added.present = !added.present;
            flip(elsewhere.flipped, id);
        }
    }
    for (const auto timer : std::exchange(elsewhere.timers, {})) {
        if (const auto entity = simulation.indexOf(timer.entity))
            world.timers.push_back({*entity, timer.rule, timer.age});
        else
            elsewhere.timers.push_back(timer);
    }
    if (const auto checkpoint = elsewhere.checkpoint ? simulation.indexOf(*elsewhere.checkpoint) : std::nullopt) {
        world.checkpoint = *checkpoint;
        elsewhere.checkpoint.reset();
    }
}

void flip(std::vector<EntityId>& flipped, EntityId id)
{
    const auto place = std::ranges::lower_bound(flipped, id);
    if (place != flipped.end() && *place == id)
        flipped.erase(place);
    else
        flipped.insert(place, id);
}

bool isPresent(const Simulation& simulation, const State& state, EntityId id)
{
    if (const auto index = simulation.indexOf(id))
        return state.entities[*index].present;
    return (*simulation.project())[id].present != std::ranges::binary_search(state.world.elsewhere.flipped, id);
}

void setPresent(const Simulation& simulation, State& state, EntityId id, bool present)
{
    if (const auto index = simulation.indexOf(id))
        state.entities[*index].present = present;
    else if (isPresent(simulation, state, id) != present)
        flip(state.world.elsewhere.flipped, id);
}

} // namespace tilestep
