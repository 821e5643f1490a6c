#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// A level's entities, listed by what a frame does with them, so that it spends nothing on those that have no part in
/// it. Each list is in the level's order.
struct Roster {
    /// `toggled` has the entities that the rules of a project's other rooms may toggle.
    Roster(const std::vector<Simulation::Actor>& actors, const RuleBook& book, const std::set<EntityId>& toggled = {});

    std::vector<int> turns;  ///< those that have a controller: the platforms, and then the others
    std::vector<int> movers; ///< those that a resolver moves
    std::vector<int> players;
    std::vector<int> solids;
    std::vector<int> deadly;
    bool hasCarriers = false; ///< whether any can carry or push another

    /// Those that are in `turns` or in `movers`. No other changes place.
    std::vector<int> mobile;
    std::vector<int> placeInMobile; ///< by entity; -1 for the others

    /// The mobile ones, and those that a rule can remove or toggle.
    std::vector<int> changing;
};

/// Any other solid that is no platform carries its riders only while it is carried itself.
[[nodiscard]] inline bool carriesByItself(const Simulation::Actor& actor)
{
    return actor.solid && actor.controller && (actor.entity->oneWay || actor.isCrate());
}

} // namespace tilestep
