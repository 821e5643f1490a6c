#include "jump_arcs.h"

#include <tilestep/sim/room_margin.h>

namespace tilestep {
namespace {

/// A level's entities that are solid, held where they start.
std::vector<Entity> solidsOf(const Level& level, const Rules& rules, const std::string& except = {})
{
    std::vector<Entity> entities;
    for (const Entity& entity : *level.entities) {
        if (entity.present && entity.name != except
            && entity.solid.value_or((*rules.controller(entity.controller))->solid))
            entities.push_back({.name = entity.name,
                                .box = entity.box,
                                .solid = true,
                                .deadly = entity.deadly,
                                .oneWay = entity.oneWay});
    }
    return entities;
}

/// The level with only the jumper, first, and its solids. A project's player also has the rooms that a jump could
/// reach.
Simulation simulationForJumps(const Simulation& simulation, int jumper)
{
    constexpr double kCellsOfAJump = 64;
    Entity alone = *simulation.actors()[jumper].entity;
    alone.present = true;
    const bool travels = simulation.spansRooms() && jumper == 0;
    Level level = travels ? (*simulation.project())[simulation.room()].level : simulation.level();
    std::vector<Entity> entities = solidsOf(level, simulation.rules(), alone.name);
    entities.insert(entities.begin(), std::move(alone));
    level.entities = std::move(entities);
    if (!travels)
        return *Simulation::create(level, simulation.fps(), simulation.rules());

    const Project& whole = *simulation.project();
    Project near{{whole.rooms[simulation.room()]}};
    near.rooms.front().edit().level = level;
    for (const int room : whole.roomsNear(simulation.room(), kCellsOfAJump * level.map.tileSize().length()))
        near.rooms.emplace_back(whole.rooms[room]).edit().level.entities =
            solidsOf(whole[room].level, simulation.rules());
    return *Simulation::ofProject(std::move(near), simulation.fps(), simulation.rules());
}

JumpArc fly(const Simulation& simulation, Vec2 position, double runUpSpeed, JumpArc arc)
{
    State state = simulation.start();
    EntityState& body = state.entities.front();
    body.position = position;
    body.contacts = {Side::Down};
    if (arc.kind != JumpArc::Kind::Standing)
        body.velocity.x = signOf(arc.toward) * runUpSpeed;

    constexpr int kLongestFlight = 600;
    Input input = Input::holding({Action::Jump, arc.toward == Side::Left ? Action::Left : Action::Right});
    FrameReport report;
    arc.path.push_back(position);
    while (arc.end == JumpArc::End::StillFlying && state.frame < kLongestFlight) {
        simulation.step(state, input, &report);
        input.set(Action::Jump, arc.kind != JumpArc::Kind::Shortest);
        if (std::ranges::count(report.events, Event::Kind::Died, &Event::kind) > 0) {
            arc.end = JumpArc::End::Dies;
        } else {
            const EntityState& flown = state.entities.front();
            arc.path.push_back(state.world.level == 0 ? flown.position
                                                      : flown.position
                                                            + shiftBetween((*simulation.project())[state.world.level],
                                                                           (*simulation.project())[0]));
            arc.end = flown.contacts.has(Side::Down) ? JumpArc::End::Lands : arc.end;
        }
    }
    return arc;
}

} // namespace

std::vector<JumpArc> jumpArcs(const Simulation& simulation, int entity, Vec2 position)
{
    const Simulation::Actor& jumper = simulation.actors()[entity];
    const Handling handling = jumper.controller ? jumper.controller->handling(*jumper.map) : Handling();
    if (!handling.runUpSpeed)
        return {};
    const Simulation isolated = simulationForJumps(simulation, entity);
    const TileMap& map = *isolated.actors().front().map;
    std::vector<Box> obstacles;
    for (const Simulation::Actor& actor : std::span(isolated.actors()).subspan(1))
        obstacles.push_back(actor.entity->box);
    Move drop{.box = jumper.entity->box.at(position),
              .delta = {0, map.tileSize().y / 4},
              .options = jumper.options,
              .mask = jumper.entity->maskOrNull(),
              .obstacles = obstacles,
              .group = jumper.entity->group};
    // Short drops, because some resolvers tunnel in a long one.
    for (int quarter = 0; quarter < 8; ++quarter) {
        const Resolution dropped = jumper.resolver->resolve(map, drop, {});
        drop.box = dropped.box;
        if (dropped.contacts.has(Side::Down)) {
            position = dropped.box.position();
            break;
        }
    }

    std::vector<JumpArc> arcs;
    for (const Side toward : {Side::Left, Side::Right}) {
        for (const auto kind : {JumpArc::Kind::Standing, JumpArc::Kind::Running, JumpArc::Kind::Shortest})
            arcs.push_back(fly(isolated, position, *handling.runUpSpeed, {.kind = kind, .toward = toward}));
    }
    return arcs;
}

} // namespace tilestep
