#include "reach_problem.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/frame_source.h>

namespace tilestep {

std::string ReachProblem::targetName() const
{
    const auto* cell = std::get_if<Cell>(&target);
    return cell ? concat("column ", cell->col, ", row ", cell->row)
                : simulation.actors()[std::get<int>(target)].entity->name;
}

bool ReachProblem::isMetIn(const State& state) const
{
    const Box box = boxIn(state);
    if (const auto* cell = std::get_if<Cell>(&target))
        return overlaps(box.grown(-1e-6), map().boundsOf(*cell));
    const int other = std::get<int>(target);
    const Box otherBox = simulation.boxOf(state, other);
    const Simulation::Actor& goal = simulation.actors()[other];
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
               || overlaps(resolver.footprint(map(), box, mask).grown(1e-3), resolver.footprint(map(), otherBox));
    return overlaps(box.grown(-1e-6), otherBox)
           && ((!mask && !goalMask) || Silhouette(box, mask).countOn({otherBox, goalMask}) > 0);
}

bool ReachProblem::survives(State& state, const Input& input, FrameReport& report) const
{
    report.isBrief = true;
    simulation.step(state, input, &report);
    // A game does not say why it has put the hero somewhere else, so that may have been a death.
    if (state.outside && (!state.entities[hero].alive || state.outside->isTeleported(hero)))
        return false;
    return std::ranges::none_of(
        report.events, [this](const Event& event) { return event.kind == Event::Kind::Died && event.entity == hero; });
}

std::optional<int> ReachProblem::arrival(State state, const InputTrack& inputs) const
{
    simulation.expectRest(state, inputs);
    for (FrameReport report; !isMetIn(state);) {
        if (state.frame >= inputs.size() || !survives(state, inputs.at(state.frame), report))
            return std::nullopt;
    }
    return state.frame;
}

} // namespace tilestep
