#include "links.h"

#include <tilestep/world/instances.h>

#include <unordered_map>

namespace tilestep {
namespace {

bool hasLinks(const TouchRule& rule)
{
    return !rule.toggle.empty() || !rule.goTo.empty();
}

using ChangeName = std::function<void(std::string&)>;

void changeReferencesOfType(EntityType& type, const ChangeName& change)
{
    changeReferences(type.entity, &type, change);
    for (TypeField& field : type.fields) {
        const auto* fallback = field.fallback.as<std::string>();
        if (field.kind != TypeField::Kind::Reference || !fallback || fallback->empty())
            continue;
        std::string name = *fallback;
        change(name);
        field.fallback = name;
    }
}

void changeReferencesOfEntities(Level& level, const ChangeName& change)
{
    for (int index = 0; index < level.entities.size(); ++index) {
        const Entity& entity = level.entities[index];
        if (entity.type.empty() && std::ranges::none_of(entity.onTouch, hasLinks))
            continue;
        Entity changed = entity;
        changeReferences(changed, typeOf(entity, *level.types), change);
        if (changed != entity)
            level.entities.edit(index) = std::move(changed);
    }
}

} // namespace

std::vector<Link> linksOf(const Level& level)
{
    std::vector<Link> links;
    for (int entity = 0; entity < level.entities.size(); ++entity) {
        const std::vector<TouchRule>& rules = level.entities[entity].onTouch;
        for (int rule = 0; rule < std::ssize(rules); ++rule) {
            for (const std::string& name : rules[rule].toggle)
                links.push_back({entity, rule, Link::Kind::Toggle, name});
            if (!rules[rule].goTo.empty())
                links.push_back({entity, rule, Link::Kind::GoTo, rules[rule].goTo});
        }
    }
    std::unordered_map<std::string_view, std::optional<int>> targets;
    for (const Link& link : links)
        targets.try_emplace(link.name);
    for (int entity = 0; entity < level.entities.size() && !links.empty(); ++entity) {
        if (const auto found = targets.find(level.entities[entity].name); found != targets.end())
            found->second = entity;
    }
    for (Link& link : links)
        link.target = targets[link.name];
    return links;
}

Link::Kind usualLinkKind(const Entity& entity)
{
    const auto rule = std::ranges::find_if(entity.onTouch, hasLinks);
    return rule != entity.onTouch.end() && rule->toggle.empty() ? Link::Kind::GoTo : Link::Kind::Toggle;
}

void addLink(Entity& entity, Link::Kind kind, const std::string& target)
{
    if (entity.onTouch.empty())
        entity.onTouch.emplace_back();
    const auto linking = std::ranges::find_if(entity.onTouch, hasLinks);
    TouchRule& rule = linking == entity.onTouch.end() ? entity.onTouch.front() : *linking;
    if (kind == Link::Kind::GoTo)
        rule.goTo = target;
    else if (std::ranges::count(rule.toggle, target) == 0)
        rule.toggle.push_back(target);
}

void removeLink(Level& level, const Link& link)
{
    std::vector<TouchRule>& rules = level.entities.edit(link.entity).onTouch;
    if (link.kind == Link::Kind::GoTo)
        rules[link.rule].goTo.clear();
    else
        std::erase(rules[link.rule].toggle, link.name);
    if (rules[link.rule] == TouchRule())
        rules.erase(rules.begin() + link.rule);
}

void changeReferences(Entity& entity, const EntityType* type, const ChangeName& change)
{
    for (TouchRule& rule : entity.onTouch) {
        std::ranges::for_each(rule.toggle, change);
        if (!rule.goTo.empty())
            change(rule.goTo);
    }
    for (const TypeField& field : type ? std::span(type->fields) : std::span<const TypeField>()) {
        const Value* value = field.kind == TypeField::Kind::Reference ? entity.properties.find(field.name) : nullptr;
        if (!value || !value->as<std::string>() || value->as<std::string>()->empty())
            continue;
        std::string name = *value->as<std::string>();
        change(name);
        entity.properties.set(field.name, name);
    }
}

void changeReferences(Level& level, const ChangeName& change)
{
    changeReferencesOfEntities(level, change);
    EntityTypes types = *level.types;
    for (auto& [name, type] : types)
        changeReferencesOfType(type, change);
    if (types != *level.types)
        level.types = std::move(types);
}

void changeReferences(Project& project, const std::function<void(std::string&, std::optional<int>)>& change)
{
    const Shared<SharedParts> before = project.shared;
    EntityTypes shared = before->types;
    for (auto& [name, type] : shared)
        changeReferencesOfType(type, [&](std::string& reference) { change(reference, std::nullopt); });
    for (int room = 0; room < project.size(); ++room) {
        const ChangeName inRoom = [&](std::string& reference) { change(reference, room); };
        Level level = project[room].level;
        changeReferencesOfEntities(level, inRoom);
        const std::set<std::string> inherited = inheritedTypeNames(level, before->types);
        for (const auto& [name, type] : *project[room].level.types) {
            if (inherited.contains(name)) {
                if (shared.at(name) != type)
                    level.types.edit()[name] = shared.at(name);
                continue;
            }
            EntityType own = type;
            changeReferencesOfType(own, inRoom);
            if (own != type)
                level.types.edit()[name] = std::move(own);
        }
        if (level != project[room].level)
            project.rooms[room].edit().level = level;
    }
    if (shared != before->types)
        project.shared.edit().types = std::move(shared);
}

void renameEntity(Project& project, EntityId id, const std::string& name)
{
    const std::string was = project[id].name;
    const std::string wasInFull = project.nameOf(id);
    const std::string inFull = project[id.room].name + '/' + name;
    const Project before = project;
    changeReferences(project, [&](std::string& reference, std::optional<int> room) {
        if (room == id.room && reference == was)
            reference = name;
        else if (reference == wasInFull && !(room && before[*room].level.findEntity(reference)))
            reference = inFull;
    });
    std::ranges::replace(project.tests.reach, wasInFull, inFull);
    project.rooms[id.room].edit().level.entities.edit(id.entity).name = name;
}

void renameEntity(Level& level, int entity, const std::string& name)
{
    const std::string was = level.entities[entity].name;
    changeReferences(level, [&](std::string& reference) { reference = reference == was ? name : reference; });
    level.entities.edit(entity).name = name;
}

} // namespace tilestep
