#include "simulation_handle.h"

#include "calls.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/entity_json.h>
#include <tilestep/io/event_json.h>
#include <tilestep/io/json.h>
#include <tilestep/io/state_json.h>

namespace tilestep::c {
namespace {

static_assert(TILESTEP_LEFT == Contacts{Side::Left}.bits() && TILESTEP_DOWN == Contacts{Side::Down}.bits());
static_assert(TILESTEP_UP == Input::holding({Action::Up}).keys && TILESTEP_DASH == Input::holding({Action::Dash}).keys);

TilestepSimulation begunSimulation(const TilestepLevel& level, double fps, const char* start)
{
    if (!(fps >= 1 && fps <= 10'000))
        failCall(TILESTEP_BAD_ARGUMENT, concat("fps: expected a number from 1 to 10000, found ", fps));
    RunOrigin origin{level.loaded, fps};
    if (start) {
        const Value given = checkedJson(start, "start");
        if (!given.isNull())
            origin.start =
                valueOr(TILESTEP_BAD_ARGUMENT, guarded([&] { return readPartialStates(Field(given, "start")); }));
    }
    const Simulation simulation =
        valueOr(TILESTEP_BAD_LEVEL, level.loaded->isProject ? Simulation::ofProject(level.loaded->project, fps)
                                                            : Simulation::create(level.room->level, fps));
    State state = valueOr(TILESTEP_BAD_ARGUMENT, startState(simulation, origin.start));
    const Simulation room = simulation.in(state);
    State usual;
    SavedState(room, state).restore(room, usual);
    origin.movesFixtures = usual != state;
    return {.room = room, .now = {std::make_shared<const RunOrigin>(std::move(origin)), std::move(state)}};
}

const Simulation::Actor& checkedActor(const TilestepSimulation* simulation, std::int32_t index)
{
    const auto& actors = usable(simulation).room.actors();
    checkIndex(index, actors.size(), "entities");
    return actors[index];
}

void listEvents(TilestepSimulation& simulation)
{
    simulation.events.clear();
    simulation.eventTexts.clear();
    forEachEvent(simulation.room, simulation.now.state, simulation.report, [&](const Object& event) {
        const auto member = [&](std::string_view key) {
            return event.find(key) ? *event.find(key)->as<std::string>() : std::string();
        };
        simulation.eventTexts.push_back(
            {member("type"), member("entity"), member("other"), member("side"), member("cause"), toJsonLine(event)});
    });
    for (const auto& [type, entity, other, side, cause, json] : simulation.eventTexts)
        simulation.events.push_back(
            {type.c_str(), entity.c_str(), other.c_str(), side.c_str(), cause.c_str(), json.c_str()});
    simulation.hasListedEvents = true;
}

} // namespace

int entityNamed(const TilestepSimulation& simulation, std::string_view name)
{
    const auto found = simulation.room.level().findEntity(name);
    if (!found)
        failCall(TILESTEP_NOT_FOUND, concat("no entity is named \"", name, "\""));
    return *found;
}

} // namespace tilestep::c

TilestepStatus tilestep_simulation_create(const TilestepLevel* level, double fps, const char* start,
                                          TilestepSimulation** simulation)
{
    using namespace tilestep::c;
    return createHandle(simulation, [&] { return begunSimulation(required(level, "level"), fps, start); });
}

void tilestep_simulation_free(TilestepSimulation* simulation)
{
    delete simulation;
}

TilestepStatus tilestep_simulation_step(TilestepSimulation* simulation, uint32_t keys, const TilestepVec* axis)
{
    using namespace tilestep::c;
    return statusOf([&] {
        RunSoFar& now = usable(simulation).now;
        checkBits(keys, 2 * TILESTEP_DASH - 1, "keys");
        const tilestep::Input input{keys, axis ? std::optional(checkedVec(*axis, "axis")) : std::nullopt};
        if (now.state.frame == INT32_MAX)
            failCall(TILESTEP_BAD_ARGUMENT, "the simulation has played as many frames as can be counted");
        now.inputs.append(input);
        simulation->isHalfStepped = true;
        simulation->room.step(now.state, input, &simulation->report);
        if (simulation->room.room() != now.state.world.level)
            simulation->room = simulation->room.in(now.state);
        simulation->isHalfStepped = false;
        simulation->hasListedEvents = false;
    });
}

TilestepStatus tilestep_simulation_frame(const TilestepSimulation* simulation, TilestepFrame* frame)
{
    using namespace tilestep;
    return c::statusOf([&] {
        const Simulation& room = c::usable(simulation).room;
        const auto main = room.mainEntity();
        c::required(frame,
                    "frame") = {.number = simulation->now.state.frame,
                                .entity_count = static_cast<std::int32_t>(room.actors().size()),
                                .item_count = static_cast<std::int32_t>(room.items().size()),
                                .player = main && room.actors()[*main].is(ControllerType::Role::Player) ? *main : -1,
                                .room = simulation->now.origin->loaded->project[room.room()].name.c_str()};
    });
}

TilestepStatus tilestep_simulation_level(const TilestepSimulation* simulation, TilestepLevel** level)
{
    using namespace tilestep::c;
    return createHandle(level, [&] {
        const RunSoFar& now = usable(simulation).now;
        return TilestepLevel(now.origin->loaded, now.state.world.level);
    });
}

TilestepStatus tilestep_simulation_find(const TilestepSimulation* simulation, const char* name, int32_t* index)
{
    using namespace tilestep::c;
    return statusOf([&] { required(index, "index") = entityNamed(usable(simulation), requiredText(name, "name")); });
}

TilestepStatus tilestep_simulation_entity(const TilestepSimulation* simulation, int32_t index, TilestepEntity* entity)
{
    using namespace tilestep;
    return c::statusOf([&] {
        const Simulation::Actor& actor = c::checkedActor(simulation, index);
        const EntityState& state = simulation->now.state.entities[index];
        const auto flag = [](bool isSet, std::uint32_t bit) { return isSet ? bit : 0; };
        c::required(entity, "entity") = {
            .box = {state.position.x, state.position.y, actor.size.x, actor.size.y},
            .velocity = {state.velocity.x, state.velocity.y},
            .draw_offset = {state.drawOffset.x, state.drawOffset.y},
            .contacts = state.contacts.bits(),
            .flags = flag(state.alive, TILESTEP_ALIVE) | flag(state.present, TILESTEP_PRESENT)
                     | flag(state.facesLeft, TILESTEP_FACES_LEFT) | flag(actor.solid, TILESTEP_SOLID),
            .name = actor.entity->name.c_str(),
            .type = actor.entity->type.c_str(),
            .group = actor.entity->group.c_str()};
    });
}

TilestepStatus tilestep_simulation_entity_json(const TilestepSimulation* simulation, int32_t index, const char** text)
{
    using namespace tilestep;
    return c::returnText(text, [&] {
        const Entity& entity = *c::checkedActor(simulation, index).entity;
        Object object{{"name", entity.name}, {"box", toValue(entity.box)}};
        addUnless(object, "type", entity.type);
        return toJsonLine(merged(std::move(object), writeEntityKeys(entity)));
    });
}

TilestepStatus tilestep_simulation_item(const TilestepSimulation* simulation, int32_t index, TilestepItem* item)
{
    using namespace tilestep::c;
    return statusOf([&] {
        const std::vector<std::string>& names = usable(simulation).room.items();
        checkIndex(index, names.size(), "items");
        required(item, "item") = {names[index].c_str(), simulation->now.state.world.items[index]};
    });
}

TilestepStatus tilestep_simulation_events(TilestepSimulation* simulation, const TilestepEvent** events, size_t* count)
{
    using namespace tilestep::c;
    return statusOf([&] {
        required(events, "events");
        required(count, "count");
        if (!usable(simulation).hasListedEvents)
            listEvents(*simulation);
        *events = simulation->events.data();
        *count = simulation->events.size();
    });
}

TilestepStatus tilestep_simulation_hash(const TilestepSimulation* simulation, uint64_t* hash)
{
    using namespace tilestep::c;
    return statusOf([&] { required(hash, "hash") = hashOf(usable(simulation).now.state); });
}

TilestepStatus tilestep_state_create(TilestepState** state)
{
    return tilestep::c::createHandle(state, [] { return TilestepState(); });
}

void tilestep_state_free(TilestepState* state)
{
    delete state;
}

TilestepStatus tilestep_simulation_save(const TilestepSimulation* simulation, TilestepState* state)
{
    using namespace tilestep::c;
    return statusOf([&] {
        const RunSoFar& now = usable(simulation).now;
        // It is empty until it is whole, because a copy can run out of memory half-way.
        required(state, "state").origin.reset();
        if (now.origin->movesFixtures)
            state->state.saveWhole(now.state);
        else
            state->state.save(simulation->room, now.state);
        state->inputs = now.inputs;
        state->origin = now.origin;
    });
}

TilestepStatus tilestep_simulation_restore(TilestepSimulation* simulation, const TilestepState* state)
{
    using namespace tilestep::c;
    return statusOf([&] {
        const RunOrigin& own = *required(simulation, "simulation").now.origin;
        const RunOrigin* saved = required(state, "state").origin.get();
        if (!saved)
            failCall(TILESTEP_BAD_ARGUMENT, "state: nothing has been saved into it");
        if (saved->loaded != own.loaded || saved->fps != own.fps)
            failCall(TILESTEP_BAD_ARGUMENT, "state: it is of another level, or of another frame rate");
        // The two must change together, so the room and the memory are there before either does.
        tilestep::Simulation room = simulation->room.inRoom(state->state.room());
        RunSoFar& spare = simulation->spare;
        if (std::exchange(spare.origin, {}) != state->origin)
            spare.state.entities.clear(); // it cannot supply those that were left out
        state->state.restore(room, spare.state);
        spare.inputs = state->inputs;
        spare.origin = state->origin;
        std::swap(simulation->now, spare);
        simulation->room = std::move(room);
        simulation->isHalfStepped = false;
        simulation->events.clear();
        simulation->hasListedEvents = true;
    });
}
