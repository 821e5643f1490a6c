#include "rule_check.h"

#include "full_walls.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/reactions.h>
#include <tilestep/sim/rule_book.h>
#include <tilestep/world/entity_index.h>
#include <tilestep/world/spelling.h>

namespace tilestep {
namespace {

/// The end of a sentence about a name that stands for nothing, with what may have been meant in a project.
std::string noSuchEntity(const Simulation& simulation, const std::string& name)
{
    const std::string lack = concat("\"", name, "\", but no entity has that name");
    const Project* project = simulation.project();
    for (int room = 0; project && room < project->size(); ++room) {
        if (const auto entity = (*project)[room].level.findEntity(name))
            return concat(lack, " here", didYouMean(project->nameOf({room, *entity})));
    }
    return project && project->findRoom(name)
               ? concat(lack, ". That is a room: name one of its entities, as in \"", name, "/door\".")
               : lack + '.';
}

Problem brokenLink(const Simulation& simulation, int index, const Entity& entity, const char* verb,
                   const std::string& name)
{
    const auto unlink = [index, name](Level& level) {
        for (TouchRule& rule : level.entities.edit(index).onTouch) {
            std::erase(rule.toggle, name);
            if (rule.goTo == name)
                rule.goTo.clear();
        }
    };
    return {"broken_link", concat(entity.name, " ", verb, " ", noSuchEntity(simulation, name)), entity.box,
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

/// The entities of the simulation's room at which some rule, of any room, puts the player.
std::set<int> arrivalsIn(const Simulation& simulation)
{
    std::set<int> places;
    const RuleBook& book = simulation.ruleBook();
    for (const int entity : book.reacting()) {
        for (const RuleBook::Rule& rule : book.rulesOf(entity)) {
            if (rule.written->checkpoint && isWrittenHere(simulation, entity))
                places.insert(entity);
            if (rule.goTo)
                places.insert(*rule.goTo);
        }
    }
    const Project* project = simulation.project();
    const std::string here = project ? (*project)[simulation.room()].name + '/' : "";
    for (EntityId from; project && from.room < project->size(); ++from.room) {
        for (from.entity = 0; from.entity < (*project)[from.room].level.entities.size(); ++from.entity) {
            for (const TouchRule& rule : (*project)[from].onTouch) {
                const auto id = rule.goTo.starts_with(here) ? project->findEntity(rule.goTo, from.room) : std::nullopt;
                if (const auto place = id && id->room == simulation.room() ? simulation.indexOf(*id) : std::nullopt)
                    places.insert(*place);
            }
        }
    }
    return places;
}

} // namespace

std::vector<Problem> checkArrivals(const Simulation& simulation)
{
    std::vector<Problem> problems;
    const auto hero = simulation.mainEntity();
    if (!hero || !simulation.actors()[*hero].is(ControllerType::Role::Player))
        return problems;
    const Simulation::Actor& player = simulation.actors()[*hero];
    for (const int index : arrivalsIn(simulation)) {
        const Simulation::Actor& place = simulation.actors()[index];
        const Box arrived = player.entity->box.at(arrivalAt(place.entity->box, place.solid && place.entity->present,
                                                            player.entity->box, *player.resolver, *player.map));
        // One that moves may be anywhere by then.
        if (!place.controller && isInFullWall(*player.map, arrived.centre(), player))
            problems.push_back({"arrival_in_solid",
                                concat("A rule puts ", player.entity->name, " at ", place.entity->name,
                                       ", where it is inside a wall."),
                                arrived});
    }
    return problems;
}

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
                problems.push_back(
                    {"broken_link",
                     concat("The ", field.name, " of ", entity.name, " is ", noSuchEntity(simulation, *name)),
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
    const bool knowsAll = !project || project->isWhole();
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
                    problems.push_back(brokenLink(simulation, written, entity, "toggles", name));
            }
            if (!rule.written->goTo.empty() && isBroken(rule.written->goTo))
                problems.push_back(brokenLink(simulation, written, entity, "sends the player to", rule.written->goTo));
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
