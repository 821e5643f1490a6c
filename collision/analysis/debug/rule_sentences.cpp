#include <tilestep/analysis/explanation.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

namespace tilestep {
namespace {

std::string listWithAnd(std::vector<std::string> parts)
{
    if (parts.size() < 2)
        return commaList(parts);
    const std::string last = parts.back();
    parts.pop_back();
    return concat(commaList(parts), " and ", last);
}

std::string textOfItems(const Items& items)
{
    std::vector<std::string> parts;
    for (const auto& [name, count] : items)
        parts.push_back(concat(count, " ", name));
    return listWithAnd(parts);
}

std::string changesOfPresence(const TouchRule& rule)
{
    const std::string toggles = "toggles " + listWithAnd(rule.toggle);
    return rule.toggle.empty() ? "goes" : rule.remove ? toggles + " and goes" : toggles;
}

} // namespace

std::string effectsOf(const TouchRule& rule)
{
    std::vector<std::string> effects;
    if (!rule.spend.empty())
        effects.push_back("takes " + textOfItems(rule.spend));
    if (!rule.give.empty())
        effects.push_back("gives " + textOfItems(rule.give));
    for (const auto& [field, value] : rule.set)
        effects.push_back(concat("sets ", field, " to ", toJsonLine(value)));
    if (rule.launch.x)
        effects.push_back(concat("sets vx to ", roundedText(*rule.launch.x)));
    if (rule.launch.y)
        effects.push_back(concat("sets vy to ", roundedText(*rule.launch.y)));
    if (rule.checkpoint)
        effects.emplace_back("becomes the checkpoint");
    if (!rule.goTo.empty())
        effects.push_back("sends the player to " + rule.goTo);
    if (rule.remove || !rule.toggle.empty())
        effects.push_back(concat(changesOfPresence(rule),
                                 rule.after > 0 ? concat(" after ", rule.after, " frames") : "",
                                 rule.back > 0 ? concat(", for ", rule.back, " frames") : ""));
    return effects.empty() ? "does nothing" : listWithAnd(effects);
}

std::string tellReaction(const Simulation& simulation, const Reaction& reaction)
{
    const Entity& entity = simulation.level().entities[reaction.entity];
    if (reaction.kind == Reaction::Kind::TookEffect)
        return concat("The time has come: ", entity.name, " ", changesOfPresence(entity.onTouch[reaction.rule]), ".");
    if (reaction.kind == Reaction::Kind::Undone)
        return concat("The time is up: what ", entity.name, " did is undone.");

    const std::string& player = simulation.level().entities[reaction.player].name;
    const bool hasOneRule = entity.onTouch.size() == 1;
    if (reaction.kind == Reaction::Kind::Refused) {
        const std::string why = hasOneRule && !reaction.refusals.empty() ? ": " + reaction.refusals.front() : "";
        return concat(player, " touched ", entity.name, ", but ",
                      hasOneRule ? "its rule did not apply" : "none of its rules applied", why, ".");
    }
    const TouchRule& rule = entity.onTouch[reaction.rule];
    return concat(player, rule.from == Side::Up ? " landed on " : " touched ", entity.name, ", ",
                  hasOneRule ? "which " : concat("whose rule ", reaction.rule + 1, " "), effectsOf(rule), ".");
}

} // namespace tilestep
