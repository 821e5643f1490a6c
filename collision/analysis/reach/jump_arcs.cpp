#include "jump_arcs.h"

namespace tilestep {
namespace {

/// The level with only the jumper, first, and whatever is solid, held where it starts.
Level levelForJumps(const Simulation& simulation, int jumper)
{
    std::vector<Entity> entities{*simulation.actors()[jumper].entity};
    for (const Simulation::Actor& actor : simulation.actors()) {
        if (actor.solid && actor.entity->present && actor.entity != simulation.actors()[jumper].entity)
            entities.push_back({.name = actor.entity->name,
                                .box = actor.entity->box,
                                .solid = true,
                                .deadly = actor.entity->deadly,
                                .oneWay = actor.entity->oneWay});
    }
    entities.front().present = true;
    Level level = simulation.level();
    level.entities = std::move(entities);
    return level;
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
            arc.path.push_back(body.position);
            arc.end = body.contacts.has(Side::Down) ? JumpArc::End::Lands : arc.end;
        }
    }
    return arc;
}

} // namespace

std::vector<JumpArc> jumpArcs(const Simulation& simulation, int entity, Vec2 position)
{
    const Simulation::Actor& jumper = simulation.actors()[entity];
    const Handling handling = jumper.controller ? jumper.controller->handling(simulation.level().map) : Handling();
    if (!handling.runUpSpeed)
        return {};
    const Simulation isolated =
        *Simulation::create(levelForJumps(simulation, entity), simulation.fps(), simulation.rules());
    const TileMap& map = isolated.level().map;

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
