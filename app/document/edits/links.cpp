#include "links.h"

#include <unordered_map>

namespace tilestep {
namespace {

bool hasLinks(const TouchRule& rule)
{
    return !rule.toggle.empty() || !rule.goTo.empty();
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

void redirectLinks(Entity& entity, const std::map<std::string, std::string>& newNames)
{
    const auto follow = [&](std::string& name) {
        if (const auto found = newNames.find(name); found != newNames.end() && !name.empty())
            name = found->second;
    };
    for (TouchRule& rule : entity.onTouch) {
        std::ranges::for_each(rule.toggle, follow);
        follow(rule.goTo);
    }
}

void renameEntity(Level& level, int entity, const std::string& name)
{
    const std::map<std::string, std::string> newNames{{level.entities[entity].name, name}};
    for (const Link& link : linksOf(level)) {
        if (link.target == entity)
            redirectLinks(level.entities.edit(link.entity), newNames);
    }
    level.entities.edit(entity).name = name;
}

} // namespace tilestep
