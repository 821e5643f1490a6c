#include "reach_problem.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/frame_source.h>

namespace tilestep {

const Simulation& ReachProblem::roomOf(const State& state) const
{
    const int room = state.world.level;
    if (!spansRooms())
        return simulation;
    if (lastRoom && lastRoom->simulation.room() == room)
        return lastRoom->simulation;

    lastRoom = {simulation.inRoom(room)};
    if (const auto* cell = std::get_if<Cell>(&target); cell && atlas->rooms()->roomOf(*cell) == room)
        lastRoom->target = atlas->rooms()->cellIn(room, *cell);
    else if (const auto entity = cell ? std::nullopt : lastRoom->simulation.indexOf(atlas->idOf(std::get<int>(target))))
        lastRoom->target = *entity;
    return lastRoom->simulation;
}

std::string ReachProblem::targetName() const
{
    const auto* cell = std::get_if<Cell>(&target);
    return !label.empty() ? label : cell ? placeName(*cell) : chart().actors()[std::get<int>(target)].entity->name;
}

std::string ReachProblem::placeName(Cell cell) const
{
    if (!atlas)
        return concat("column ", cell.col, ", row ", cell.row);
    const int room = atlas->rooms()->roomOf(cell);
    const Cell own = atlas->rooms()->cellIn(room, cell);
    return concat("column ", own.col, ", row ", own.row, " of ", atlas->project()[room].name);
}

bool ReachProblem::isMetIn(const State& state, const FrameReport& report) const
{
    const State& played = report.departure ? *report.departure : state;
    const auto isWished = [&](const Reaction& reaction) {
        return reaction.kind == Reaction::Kind::Fired
               && wishes->firings.contains(charted(roomOf(played), reaction.entity));
    };
    return (wishes && std::ranges::any_of(report.reactions, isWished)) || (report.departure && isMetIn(played))
           || isMetIn(state);
}

bool ReachProblem::isMetIn(const State& state) const
{
    if (wishes)
        return spansRooms() && wishes->rooms.contains(state.world.level);
    const Simulation& room = roomOf(state);
    if (spansRooms() && !lastRoom->target)
        return false;
    const Target& wanted = spansRooms() ? *lastRoom->target : target;
    const TileMap& map = room.level().map;
    const Box box = room.boxOf(state, hero);
    if (const auto* cell = std::get_if<Cell>(&wanted))
        return overlaps(box.grown(-1e-6), map.boundsOf(*cell));

    const int other = std::get<int>(wanted);
    const Box otherBox = room.boxOf(state, other);
    const Simulation::Actor& goal = room.actors()[other];
    const Mask* mask = actor().maskIn(state.entities[hero]);
    const Mask* goalMask = goal.maskIn(state.entities[other]);
    // Its own rule may have removed it, or sent the hero away.
    if (std::ranges::any_of(state.world.touches,
                            [&](WorldState::Touch touch) { return touch.player == hero && touch.entity == other; }))
        return true;
    if (!state.entities[other].isInPlay())
        return false;
    // Nothing gets inside a solid entity, so it is reached by touch, or by coming as close as the resolver allows.
    if (const Resolver& resolver = *actor().resolver; goal.solid)
        return overlaps(box.grown(std::max(resolver.tolerance, 1e-3)), otherBox)
               || overlaps(resolver.footprint(map, box, mask).grown(1e-3), resolver.footprint(map, otherBox));
    return overlaps(box.grown(-1e-6), otherBox)
           && ((!mask && !goalMask) || Silhouette(box, mask).countOn({otherBox, goalMask}) > 0);
}

bool ReachProblem::survives(State& state, const Input& input, FrameReport& report) const
{
    report.isBrief = true;
    roomOf(state).step(state, input, &report);
    // A game does not say why it has put the hero somewhere else, so that may have been a death.
    if (state.outside && (!state.entities[hero].alive || state.outside->isTeleported(hero)))
        return false;
    return std::ranges::none_of(
        report.events, [this](const Event& event) { return event.kind == Event::Kind::Died && event.entity == hero; });
}

std::optional<int> ReachProblem::arrival(State state, const InputTrack& inputs) const
{
    simulation.expectRest(state, inputs);
    for (FrameReport report; !isMetIn(state, report);) {
        if (state.frame >= inputs.size() || !survives(state, inputs.at(state.frame), report))
            return std::nullopt;
    }
    return state.frame;
}

} // namespace tilestep
