#include "rule_check.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/rule_book.h>
#include <tilestep/world/entity_index.h>
#include <tilestep/world/spelling.h>

namespace tilestep {
namespace {

Problem brokenLink(int index, const Entity& entity, const char* verb, const std::string& name)
{
    const auto unlink = [index, name](Level& level) {
        for (TouchRule& rule : level.entities.edit(index).onTouch) {
            std::erase(rule.toggle, name);
            if (rule.goTo == name)
                rule.goTo.clear();
        }
    };
    return {"broken_link", concat(entity.name, " ", verb, " \"", name, "\", but no entity has that name."), entity.box,
            "Remove the link", unlink};
}

/// Whether a name is known to stand for nothing. Of a room that could not be read, nothing is known.
bool namesNothing(const Simulation& simulation, const EntityIndex& entities, const std::string& name)
{
    const Project* project = simulation.project();
    const auto mayHoldIt = [&](const Shared<Room>& room) {
        return room->failure && name.starts_with(room->name + '/');
    };
    return !entities.find(name)
           && !(project
                && (project->findEntity(name, simulation.room()) || std::ranges::any_of(project->rooms, mayHoldIt)));
}

} // namespace

std::vector<Problem> checkReferences(const Simulation& simulation)
{
    const Level& level = simulation.level();
    std::vector<Problem> problems;
    if (level.types->empty())
        return problems;
    const EntityIndex entities(level);
    for (int index = 0; index < level.entities.size(); ++index) {
        const Entity& entity = level.entities[index];
        const auto type = isWrittenHere(simulation, index) ? level.types->find(entity.type) : level.types->end();
        for (const TypeField& field : type == level.types->end() ? std::span<const TypeField>() : type->second.fields) {
            const Value* value =
                field.kind == TypeField::Kind::Reference ? entity.properties.find(field.name) : nullptr;
            const std::string* name =
                value && field.storage == TypeField::Storage::Plain ? value->as<std::string>() : nullptr;
            if (name && !name->empty() && namesNothing(simulation, entities, *name))
                problems.push_back({"broken_link",
                                    concat("The ", field.name, " of ", entity.name, " is \"", *name,
                                           "\", but no entity has that name."),
                                    entity.box});
        }
    }
    return problems;
}

std::vector<Problem> checkTouchRules(const Simulation& simulation)
{
    const RuleBook& book = simulation.ruleBook();
    std::vector<Problem> problems;
    if (book.reacting().empty())
        return problems;
    std::set<std::string_view> given;
    const auto addGiven = [&given](const Level& level) {
        for (int entity = 0; entity < level.entities.size(); ++entity) {
            for (const TouchRule& rule : level.entities[entity].onTouch)
                std::ranges::transform(rule.give, std::inserter(given, given.end()),
                                       [](const auto& item) { return std::string_view(item.first); });
        }
    };
    const Project* project = simulation.project();
    addGiven(simulation.level());
    for (int room = 0; project && room < project->size(); ++room)
        addGiven((*project)[room].level);
    const bool knowsAll = !project || std::ranges::none_of(project->rooms, [](const Shared<Room>& room) {
        return room->failure.has_value();
    });
    std::set<const ControllerType*> players;
    for (const Simulation::Actor& actor : simulation.actors()) {
        if (actor.is(ControllerType::Role::Player))
            players.insert(actor.type);
    }

    const EntityIndex entities(simulation.level());
    const auto isBroken = [&](const std::string& name) { return namesNothing(simulation, entities, name); };
    const std::vector<std::string_view> givenNames(given.begin(), given.end());
    for (const int index : book.reacting()) {
        if (!isWrittenHere(simulation, index))
            continue;
        const Entity& entity = *simulation.actors()[index].entity;
        const int written = simulation.actors()[index].id.entity;
        for (const RuleBook::Rule& rule : book.rulesOf(index)) {
            for (const std::string& name : rule.written->toggle) {
                if (isBroken(name))
                    problems.push_back(brokenLink(written, entity, "toggles", name));
            }
            if (!rule.written->goTo.empty() && isBroken(rule.written->goTo))
                problems.push_back(brokenLink(written, entity, "sends the player to", rule.written->goTo));
            for (const RuleBook::Count count : rule.need) {
                if (const std::string& item = book.items()[count.item]; knowsAll && !given.contains(item))
                    problems.push_back({"item_never_given",
                                        concat(entity.name, " needs the item \"", item, "\", but no rule gives it",
                                               didYouMean(meantKey({}, item, givenNames)).empty()
                                                   ? "."
                                                   : didYouMean(meantKey({}, item, givenNames))),
                                        entity.box});
            }
            for (const int change : rule.changes) {
                if (!players.empty() && std::ranges::none_of(players, [&](const ControllerType* type) {
                        return book.suits(change, *type);
                    }))
                    problems.push_back({"idle_set",
                                        concat(entity.name, " sets ", book.changes()[change].first,
                                               ", which no player in the level has."),
                                        entity.box});
            }
        }
    }
    return problems;
}

} // namespace tilestep
