#include "rule_json.h"

namespace tilestep {
namespace {

constexpr std::array kItemsOfARule{std::pair{"need", &TouchRule::need}, std::pair{"spend", &TouchRule::spend},
                                   std::pair{"give", &TouchRule::give}};

Launch readLaunch(const Field& field)
{
    const auto* pair = field.value().as<Array>();
    if (!pair || pair->size() != 2)
        field.expected("[x, y], where null keeps the speed on that axis");
    const std::vector<Field> speeds = field.elements();
    const auto speedIn = [](const Field& speed) {
        return speed.value().isNull() ? std::nullopt : std::optional(speed.number());
    };
    return {speedIn(speeds[0]), speedIn(speeds[1])};
}

TouchRule readTouchRule(const Field& field)
{
    Members members(field);
    TouchRule rule;
    for (const auto& [key, member] : kItemsOfARule) {
        if (const auto items = members.find(key))
            rule.*member = readItems(*items, 1);
    }
    if (const auto from = members.find("from"))
        rule.from = from->side();
    members.read("set", rule.set);
    if (const auto launch = members.find("launch"))
        rule.launch = readLaunch(*launch);
    members.read("checkpoint", rule.checkpoint);
    if (const auto toggle = members.find("toggle"))
        rule.toggle = toggle->value().as<std::string>() ? std::vector{toggle->text()} : toggle->texts();
    members.read("go_to", rule.goTo);
    members.read("remove", rule.remove);
    members.read("after", rule.after, 0, limits::kFrames);
    members.read("back", rule.back, 0, limits::kFrames);
    // A misspelt condition would otherwise open a door that is meant to be locked.
    members.refuseRest();
    return rule;
}

Value writeTouchRule(const TouchRule& rule)
{
    Object object;
    const auto addIf = [&object](bool isSaid, const char* key, const Value& value) {
        if (isSaid)
            object.append(key, value);
    };
    const auto orNull = [](std::optional<double> speed) { return speed ? Value(*speed) : Value(); };
    addIf(rule.from.has_value(), "from", nameOf(rule.from.value_or(Side::Up)));
    for (const auto& [key, member] : kItemsOfARule)
        addIf(!(rule.*member).empty(), key, writeItems(rule.*member));
    addIf(!rule.set.empty(), "set", rule.set);
    addIf(rule.launch != Launch(), "launch", Array{orNull(rule.launch.x), orNull(rule.launch.y)});
    addIf(rule.checkpoint, "checkpoint", true);
    addIf(!rule.toggle.empty(), "toggle", Value::arrayOf(rule.toggle));
    addIf(!rule.goTo.empty(), "go_to", rule.goTo);
    addIf(rule.remove, "remove", true);
    addIf(rule.after != 0, "after", rule.after);
    addIf(rule.back != 0, "back", rule.back);
    return object;
}

} // namespace

Items readItems(const Field& field, int least)
{
    if (!field.value().as<Object>())
        field.expected(R"(items with their counts, such as {"key": 1})");
    Items items;
    for (const auto& [name, count] : field.object())
        items[name] = field.child(count, name).integer(least, limits::kItemCount);
    return items;
}

Object writeItems(const Items& items)
{
    Object object;
    for (const auto& [name, count] : items)
        object.append(name, count);
    return object;
}

std::vector<TouchRule> readTouchRules(const Field& field)
{
    if (field.value().as<Object>())
        return {readTouchRule(field)};
    if (!field.value().as<Array>())
        field.expected("a rule or a list of rules");
    std::vector<TouchRule> rules;
    std::ranges::transform(field.elements(), std::back_inserter(rules), readTouchRule);
    return rules;
}

Value writeTouchRules(const std::vector<TouchRule>& rules)
{
    return rules.size() == 1 ? writeTouchRule(rules.front()) : valuesOf(rules, writeTouchRule);
}

} // namespace tilestep
