#include "relevant_part.h"

#include <tilestep/sim/entity_names.h>
#include <tilestep/sim/replay.h>
#include <tilestep/sim/rule_book.h>

#include <numeric>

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
    for (const int entity : problem.wishes ? problem.wishes->firings : std::set<int>())
        matters.entities[entity] = true;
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

/// The start of `part`, which is `whole` less some entities and items. Absent if the two do not go together.
std::optional<State> startOfPart(const Simulation& whole, const State& start, const Simulation& part)
{
    const Simulation room = part.in(start);
    const EntityNames names(room);
    const auto isLeftOut = [&](const auto& entry) {
        return entry.first != kItemsKey && !names.here(entry.first) && !names.inProject(entry.first);
    };
    PartialStates world;
    addWorld(world, whole, start);
    std::erase_if(world, isLeftOut);
    for (auto& [name, state] : world) {
        std::erase_if(state.items,
                      [&](const Items::value_type& item) { return !part.ruleBook().findItem(item.first); });
        std::erase_if(state.touches, isLeftOut);
    }
    auto begun = startState(part, world);
    if (!begun)
        return std::nullopt;
    const Simulation wholeRoom = whole.in(start);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < start.entities.size() && kept < begun->entities.size(); ++index) {
        if (wholeRoom.actors()[index].entity->name == room.actors()[kept].entity->name)
            begun->entities[kept++] = start.entities[index];
    }
    return *std::move(begun);
}

/// Those of a level's entities that matter, without what they give in vain. `first` is the index of its first.
std::vector<Entity> relevantEntities(const Level& level, int first, const Relevance& matters, const RuleBook& book,
                                     std::vector<int>& indices)
{
    std::vector<Entity> entities;
    for (int index = 0; index < level.entities.size(); ++index) {
        if (!matters.entities[first + index])
            continue;
        indices.push_back(first + index);
        for (TouchRule& rule : entities.emplace_back(level.entities[index]).onTouch)
            std::erase_if(rule.give, [&](const auto& item) { return !matters.items[*book.findItem(item.first)]; });
    }
    return entities;
}

} // namespace

RelevantPart RelevantPart::of(const ReachProblem& whole, const State& start)
{
    const Simulation& simulation = whole.simulation;
    const RuleBook& book = simulation.ruleBook();
    const Relevance matters = relevanceIn(whole.charted(), whole.charted(start));
    RelevantPart same{simulation, start, whole.hero, whole.target, {}, whole.wishes, whole.label};
    same.atlas = whole.atlas ? std::make_shared<const Atlas>(*whole.atlas) : nullptr;
    same.wholeIndices.resize(matters.entities.size());
    std::iota(same.wholeIndices.begin(), same.wholeIndices.end(), 0);
    if (std::ranges::count(matters.entities, false) + std::ranges::count(matters.items, false) == 0)
        return same;

    RelevantPart part = same;
    part.wholeIndices.clear();
    if (whole.atlas) {
        Project project = whole.atlas->project();
        for (int room = 0; room < project.size(); ++room) {
            Level& level = project.rooms[room].edit().level;
            level.entities = relevantEntities(level, whole.atlas->indexOf({room, 0}), matters, book, part.wholeIndices);
        }
        part.simulation = *Simulation::ofProject(project, simulation.fps(), simulation.rules());
        part.atlas = std::make_shared<const Atlas>(part.simulation, whole.atlas->rooms());
    } else {
        Level level = simulation.level();
        level.entities = relevantEntities(level, 0, matters, book, part.wholeIndices);
        part.simulation = *Simulation::create(level, simulation.fps(), simulation.rules());
    }

    const auto indexInPart = [&](int entity) {
        return static_cast<int>(std::ranges::lower_bound(part.wholeIndices, entity) - part.wholeIndices.begin());
    };
    part.hero = whole.atlas ? 0 : indexInPart(whole.hero);
    if (auto* target = std::get_if<int>(&part.target))
        *target = indexInPart(*target);
    if (part.wishes) {
        part.wishes->firings.clear();
        for (const int entity : whole.wishes->firings)
            part.wishes->firings.insert(indexInPart(entity));
    }
    const auto begun = startOfPart(simulation, start, part.simulation);
    part.start = begun.value_or(start);
    return begun ? part : same;
}

} // namespace tilestep
