#include "simulation.h"

#include "consequences.h"
#include "motion.h"
#include "rooms.h"
#include "travel.h"

#include <tilestep/geometry/text.h>

#include <cassert>
#include <cmath>

namespace tilestep {
namespace {

/// About the middle of the box, as its sprite is.
std::shared_ptr<const Mask> mirroredMaskOf(const Entity& entity)
{
    if (!entity.mirrorMask || !entity.mask)
        return nullptr;
    const Mask& mask = *entity.mask;
    const int width =
        std::clamp(ceilToInt(entity.box.w), floorToInt(mask.opaqueBounds().right()), limits::kPixelsPerSide);
    return std::make_shared<const Mask>(width, mask.height(), [&](int x, int y) { return mask.at(width - 1 - x, y); });
}

Result<> checkFrameRate(double fps)
{
    if (!std::isfinite(fps) || fps <= 0)
        return Error{.place = "fps", .cause = concat("expected a number above zero, found ", fps)};
    return {};
}

Result<> checkEntities(const Level& level, const Rules& rules)
{
    for (int index = 0; index < level.entities.size(); ++index) {
        if (const auto checked = rules.check(level.entities[index]); !checked)
            return Error{.place = concat("entities[", index, "].", checked.error().place),
                         .cause = checked.error().cause};
    }
    return {};
}

} // namespace

Result<Simulation> Simulation::create(Level level, double fps, const Rules& rules)
{
    if (const auto checked = checkFrameRate(fps) ? checkEntities(level, rules) : checkFrameRate(fps); !checked)
        return checked.error();
    auto parts = std::make_shared<Parts>(Parts{.level = std::move(level), .rules = rules, .fps = fps});
    castActors(*parts);
    parts->ruleBook = std::make_shared<const RuleBook>(parts->level);
    parts->roster = std::make_shared<const Roster>(parts->actors, *parts->ruleBook);
    return Simulation(std::move(parts));
}

Result<Simulation> Simulation::ofProject(Project project, double fps, const Rules& rules)
{
    if (const auto checked = checkFrameRate(fps); !checked)
        return checked.error();
    if (project.start < 0 || project.start >= project.size())
        return Error{.place = "start", .cause = "the project has no such level"};
    for (const Shared<Room>& room : project.rooms) {
        if (const auto checked = checkEntities(room->level, rules); !checked)
            return Error{room->file.empty() ? room->name : room->file, checked.error().place, checked.error().cause};
    }
    auto rooms = std::make_shared<const Rooms>(std::move(project), fps, rules);
    Simulation first(rooms->partsOf(rooms->project().start));
    first.m_rooms = std::move(rooms);
    return first;
}

void Simulation::castActors(Parts& parts)
{
    parts.hasDeadlyTiles =
        std::ranges::any_of(parts.level.map.tiles(), [](const auto& entry) { return entry.second.deadly; });
    for (int index = 0; index < parts.level.entities.size(); ++index) {
        const Entity& entity = parts.level.entities[index];
        const ControllerType* type = *parts.rules.controller(entity.controller);
        assert(type->memory.size() <= EntityState::kMemorySlots);
        const Resolver* resolver = *parts.rules.resolverOf(entity);
        if (resolver->create)
            resolver =
                parts.ownResolvers.emplace_back(std::make_unique<Resolver>(resolver->withOptions(entity.options)))
                    .get();
        const Object& fields =
            entity.idleFields.empty()
                ? entity.fields
                : *parts.activeFields.emplace_back(std::make_unique<const Object>(entity.activeFields()));
        parts.actors.push_back(
            {.entity = &entity,
             .type = type,
             .controller = type->create ? type->create(entity, Settings(type->fields, fields)) : nullptr,
             .resolver = resolver,
             .options = *resolver->readOptions(entity.options),
             .solid = entity.solid.value_or(type->solid),
             .size = entity.box.size(),
             .mirroredMask = mirroredMaskOf(entity),
             .map = &parts.level.map,
             .id = {0, index}});
    }
    parts.hasCrates = std::ranges::any_of(parts.actors, &Actor::isCrate);
}

const Project* Simulation::project() const
{
    return m_rooms ? &m_rooms->project() : nullptr;
}

Simulation Simulation::inRoom(int room) const
{
    Simulation other = *this;
    if (m_rooms && room != this->room())
        other.m_parts = m_rooms->partsOf(room);
    return other;
}

std::optional<int> Simulation::indexOf(EntityId id) const
{
    if (id.entity < std::ssize(actors()) && actors()[id.entity].id == id)
        return id.entity;
    const auto found = std::ranges::find(actors(), id, &Actor::id);
    return found == actors().end() ? std::nullopt : std::optional(static_cast<int>(found - actors().begin()));
}

std::optional<int> Simulation::mainEntity() const
{
    auto found =
        std::ranges::find_if(actors(), [](const Actor& actor) { return actor.is(ControllerType::Role::Player); });
    if (found == actors().end())
        found = std::ranges::find_if(actors(), &Actor::usesResolver);
    return found == actors().end() ? std::nullopt : std::optional(static_cast<int>(found - actors().begin()));
}

const std::vector<std::string>& Simulation::items() const
{
    return ruleBook().items();
}

Items Simulation::itemsIn(const State& state) const
{
    Items held;
    for (std::size_t item = 0; item < state.world.items.size(); ++item) {
        if (state.world.items[item] != 0)
            held[items()[item]] = state.world.items[item];
    }
    return held;
}

const Controller* Simulation::controllerIn(const State& state, int entity) const
{
    const Actor& actor = actors()[entity];
    if (state.world.tunings.empty() || !actor.is(ControllerType::Role::Player))
        return actor.controller.get();
    return ruleBook().tunedController(actor, entity, state.world.tunings);
}

State Simulation::start() const
{
    State state;
    state.world.items.resize(items().size());
    state.world.level = room();
    for (int entity = 0; entity < std::ssize(actors()); ++entity)
        state.entities.push_back(startOf(entity));
    if (m_stepper)
        m_stepper->start(*this, state);
    return state;
}

EntityState Simulation::startOf(int entity) const
{
    const Actor& actor = actors()[entity];
    EntityState state{.position = actor.entity->box.position(), .present = actor.entity->present};
    if (actor.controller)
        actor.controller->prepare(state);
    return state;
}

const TileMap& Simulation::mapIn(const State& state) const
{
    return state.outside ? state.outside->map() : level().map;
}

const TileMap& Simulation::mapIn(const State& state, int entity) const
{
    return state.outside ? state.outside->map() : *actors()[entity].map;
}

Vec2 Simulation::outsideSizeOf(const State& state, int entity)
{
    return state.outside->sizeOf(entity);
}

Simulation Simulation::steppedBy(std::shared_ptr<const OutsideStepper> stepper) const
{
    Simulation stepped = *this;
    stepped.m_stepper = std::move(stepper);
    return stepped;
}

void Simulation::expect(const State& state, std::span<const Input> inputs) const
{
    if (m_stepper)
        m_stepper->expect(state, inputs);
}

void Simulation::expectRest(const State& state, const InputTrack& inputs) const
{
    if (!m_stepper)
        return;
    std::vector<Input> rest;
    for (const InputTrack::Stretch& stretch : inputs.stretches())
        rest.insert(rest.end(), std::max(stretch.end - std::max(stretch.begin, state.frame), 0), stretch.input);
    expect(state, rest);
}

void Simulation::step(State& state, const Input& input, FrameReport* report) const
{
    if (m_rooms && state.world.level != room())
        return in(state).step(state, input, report);
    assert(state.entities.size() == actors().size());
    if (report) {
        report->room = room();
        report->departure.reset();
        report->beforeRespawn.reset();
        report->events.clear();
        report->reactions.clear();
        report->omitsHits = false;
        if (!kCompact && report->trace)
            report->trace = EntityTrace{.entity = report->trace->entity};
    }

    if (m_stepper)
        return m_stepper->step(*this, state, input, report);

    Scratch scratch;
    const FrameStart before(*this, state, scratch);
    Motion motion(*this, state, report, scratch);
    motion.run(input);
    const auto journey = applyConsequences(*this, before, state, motion.mishaps(), report);
    ++state.frame;
    if (spansRooms())
        travel(*this, state, journey, report);
}

} // namespace tilestep
