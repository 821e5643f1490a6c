#include "relevant_part.h"

#include <tilestep/sim/replay.h>
#include <tilestep/sim/rule_book.h>

namespace tilestep {
namespace {

struct Relevance {
    std::vector<bool> entities;
    std::vector<bool> items;
};

Relevance relevanceIn(const ReachProblem& problem, const State& start)
{
    const Simulation& simulation = problem.simulation;
    const RuleBook& book = simulation.ruleBook();
    Relevance matters{.items = std::vector<bool>(book.items().size())};
    for (const Simulation::Actor& actor : simulation.actors())
        matters.entities.push_back(actor.solid || actor.entity->deadly || actor.is(ControllerType::Role::Player)
                                   || (actor.type->pushes && simulation.hasCrates()));
    if (const auto* target = std::get_if<int>(&problem.target))
        matters.entities[*target] = true;
    if (start.world.checkpoint >= 0)
        matters.entities[start.world.checkpoint] = true;

    const auto hasEffect = [&](const RuleBook::Rule& rule) {
        const auto isNeeded = [&](RuleBook::Count count) { return matters.items[count.item]; };
        return rule.goTo || rule.written->checkpoint || rule.written->launch != Launch() || !rule.changes.empty()
               || std::ranges::any_of(rule.give, isNeeded) || std::ranges::any_of(rule.spend, isNeeded)
               || std::ranges::any_of(rule.toggle, [&](int other) { return matters.entities[other]; });
    };
    std::vector<int> left = book.reacting();
    const auto takeIn = [&](int entity) {
        if (!matters.entities[entity] && std::ranges::none_of(book.rulesOf(entity), hasEffect))
            return false;
        matters.entities[entity] = true;
        for (const RuleBook::Rule& rule : book.rulesOf(entity)) {
            std::ranges::for_each(rule.need, [&](RuleBook::Count need) { matters.items[need.item] = true; });
            std::ranges::for_each(rule.toggle, [&](int other) { matters.entities[other] = true; });
            matters.entities[rule.goTo.value_or(entity)] = true;
        }
        return true;
    };
    while (std::erase_if(left, takeIn) > 0) {
    }
    return matters;
}

} // namespace

RelevantPart RelevantPart::of(const ReachProblem& whole, const State& start)
{
    const Simulation& simulation = whole.simulation;
    const Relevance matters = relevanceIn(whole, start);
    const auto isIdle = [&](const Items::value_type& item) {
        return !matters.items[*simulation.ruleBook().findItem(item.first)];
    };
    if (std::ranges::count(matters.entities, false) + std::ranges::count(matters.items, false) == 0)
        return {simulation, start, whole.hero, whole.target};

    Level level = simulation.level();
    std::vector<Entity> entities;
    std::vector<EntityState> states;
    std::vector<int> indices(start.entities.size());
    std::set<std::string> names{std::string(kItemsKey)};
    for (std::size_t index = 0; index < indices.size(); ++index) {
        indices[index] = static_cast<int>(entities.size());
        if (!matters.entities[index])
            continue;
        for (TouchRule& rule : entities.emplace_back(*simulation.actors()[index].entity).onTouch)
            std::erase_if(rule.give, isIdle);
        states.push_back(start.entities[index]);
        names.insert(entities.back().name);
    }
    level.entities = std::move(entities);
    RelevantPart part{
        *Simulation::create(level, simulation.fps(), simulation.rules()), {}, indices[whole.hero], whole.target};
    if (auto* target = std::get_if<int>(&part.target))
        *target = indices[*target];

    PartialStates world;
    addWorld(world, simulation, start);
    const auto isLeftOut = [&](const auto& entry) { return !names.contains(entry.first); };
    std::erase_if(world, isLeftOut);
    for (auto& [name, state] : world) {
        std::erase_if(state.items, isIdle);
        std::erase_if(state.touches, isLeftOut);
    }
    const auto begun = startState(part.simulation, world);
    if (!begun)
        return {simulation, start, whole.hero, whole.target};
    part.start = *begun;
    part.start.entities = std::move(states);
    return part;
}

} // namespace tilestep
