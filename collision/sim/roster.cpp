#include "roster.h"

#include "rule_book.h"

#include <tilestep/geometry/sorting.h>

namespace tilestep {

Roster::Roster(const std::vector<Simulation::Actor>& actors, const RuleBook& book, const std::set<EntityId>& toggled)
{
    std::set<int> comesAndGoes;
    for (const int entity : book.reacting()) {
        for (const RuleBook::Rule& rule : book.rulesOf(entity)) {
            if (rule.written->remove)
                comesAndGoes.insert(entity);
            comesAndGoes.insert(rule.toggle.begin(), rule.toggle.end());
        }
    }

    using Role = ControllerType::Role;
    for (int entity = 0; entity < std::ssize(actors); ++entity) {
        const Simulation::Actor& actor = actors[entity];
        const auto enlist = [entity](std::vector<int>& list, bool belongs) {
            if (belongs)
                list.push_back(entity);
        };
        const bool isMobile = actor.controller || actor.usesResolver();
        placeInMobile.push_back(isMobile ? static_cast<int>(mobile.size()) : -1);
        enlist(mobile, isMobile);
        enlist(changing, isMobile || comesAndGoes.contains(entity) || toggled.contains(actor.id));
        enlist(turns, actor.controller != nullptr);
        enlist(movers, actor.usesResolver());
        enlist(players, actor.is(Role::Player));
        enlist(solids, actor.solid);
        enlist(deadly, actor.entity->deadly);
        hasCarriers = hasCarriers || (actor.solid && actor.is(Role::Platform)) || carriesByItself(actor);
    }
    stableSortBy(turns, [&](int entity) { return !actors[entity].is(Role::Platform); });
}

} // namespace tilestep
