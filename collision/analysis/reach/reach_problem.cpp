#include "reach_problem.h"

#include <tilestep/sim/frame_source.h>

namespace tilestep {

bool ReachProblem::isMetIn(const State& state) const
{
    const Box box = boxIn(state);
    if (const auto* cell = std::get_if<Cell>(&target))
        return overlaps(box.grown(-1e-6), map().boundsOf(*cell));
    const int other = std::get<int>(target);
    const Box otherBox = simulation.boxOf(state, other);
    const Entity& entity = *actor().entity;
    const Simulation::Actor& goal = simulation.actors()[other];
    if (!state.entities[other].alive)
        return false;
    // Nothing gets inside a solid entity, so it is reached by touch, or by coming as close as the resolver allows.
    if (const Resolver& resolver = *actor().resolver; goal.solid)
        return overlaps(box.grown(std::max(resolver.tolerance, 1e-3)), otherBox)
               || overlaps(resolver.footprint(map(), box, entity.maskOrNull()).grown(1e-3),
                           resolver.footprint(map(), otherBox));
    return overlaps(box.grown(-1e-6), otherBox)
           && ((!entity.mask && !goal.entity->mask)
               || Silhouette(box, entity.maskOrNull()).countOn({otherBox, goal.entity->maskOrNull()}) > 0);
}

bool ReachProblem::survives(State& state, const Input& input, FrameReport& report) const
{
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
