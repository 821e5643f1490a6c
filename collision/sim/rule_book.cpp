#include "rule_book.h"

#include <tilestep/world/entity_index.h>

namespace tilestep {

void RuleBook::Terms::addThoseOf(const Level& level)
{
    for (int entity = 0; entity < level.entities.size(); ++entity) {
        for (const TouchRule& rule : level.entities[entity].onTouch) {
            for (const Items* counts : {&rule.need, &rule.spend, &rule.give})
                std::ranges::transform(*counts, std::inserter(items, items.end()),
                                       [](const auto& item) { return item.first; });
            for (const Object::Member& change : rule.set) {
                if (std::ranges::find(changes, change) == changes.end())
                    changes.push_back(change);
            }
        }
    }
}

RuleBook::RuleBook(const Level& level)
{
    Terms terms;
    terms.addThoseOf(level);
    std::optional<EntityIndex> entities;
    read(level, terms, [&](int, const std::string& name, bool) {
        return Link{(entities ? *entities : entities.emplace(level)).find(name)};
    });
}

RuleBook::RuleBook(const Level& level, const Terms& terms, const Linker& link)
{
    read(level, terms, link);
}

void RuleBook::read(const Level& level, const Terms& terms, const Linker& link)
{
    m_items.assign(terms.items.begin(), terms.items.end());
    m_changes = terms.changes;
    for (int entity = 0; entity < level.entities.size(); ++entity) {
        if (!level.entities[entity].onTouch.empty()) {
            m_reacting.push_back(entity);
            m_rules.resize(entity + 1);
        }
        for (const TouchRule& written : level.entities[entity].onTouch) {
            Items needed = written.need;
            for (const auto& [name, count] : written.spend)
                needed[name] = std::max(needed[name], count);
            const Link place = written.goTo.empty() ? Link() : link(entity, written.goTo, true);
            Rule rule{.written = &written,
                      .need = countsOf(needed),
                      .spend = countsOf(written.spend),
                      .give = countsOf(written.give),
                      .goTo = place.here,
                      .goAway = place.away};
            for (const std::string& name : written.toggle) {
                if (const Link other = link(entity, name, false); other.here)
                    rule.toggle.push_back(*other.here);
                else if (other.away)
                    rule.toggleAway.push_back(*other.away);
            }
            for (const Object::Member& change : written.set)
                rule.changes.push_back(static_cast<int>(std::ranges::find(m_changes, change) - m_changes.begin()));
            m_rules[entity].push_back(std::move(rule));
        }
    }
}

std::optional<int> RuleBook::findItem(const std::string& name) const
{
    const auto found = std::ranges::lower_bound(m_items, name);
    return found != m_items.end() && *found == name ? std::optional(static_cast<int>(found - m_items.begin()))
                                                    : std::nullopt;
}

std::vector<RuleBook::Count> RuleBook::countsOf(const Items& items) const
{
    std::vector<Count> counts;
    for (const auto& [name, count] : items)
        counts.push_back({*findItem(name), count});
    return counts;
}

std::span<const RuleBook::Rule> RuleBook::rulesOf(int entity) const
{
    return static_cast<std::size_t>(entity) < m_rules.size() ? m_rules[entity] : std::span<const Rule>();
}

bool RuleBook::suits(int change, const ControllerType& type) const
{
    const auto field = std::ranges::find(type.fields, m_changes[change].first, &Setting::name);
    return field != type.fields.end() && field->check(m_changes[change].second);
}

void RuleBook::tune(std::vector<WorldState::Tuning>& tunings, WorldState::Tuning added) const
{
    std::erase_if(tunings, [&](WorldState::Tuning other) {
        return other.player == added.player && m_changes[other.change].first == m_changes[added.change].first;
    });
    tunings.insert(std::upper_bound(tunings.begin(), tunings.end(), added), added);
}

const Controller* RuleBook::tunedController(const Simulation::Actor& actor, int player,
                                            const std::vector<WorldState::Tuning>& tunings) const
{
    const std::scoped_lock lock(m_mutex);
    Tuned& tuned = m_tuned[tunings][player];
    if (!tuned.controller) {
        tuned.fields = actor.entity->activeFields();
        for (const WorldState::Tuning tuning : tunings) {
            if (tuning.player == player)
                tuned.fields.set(m_changes[tuning.change].first, m_changes[tuning.change].second);
        }
        tuned.controller = actor.type->create(*actor.entity, Settings(actor.type->fields, tuned.fields));
    }
    return tuned.controller.get();
}

} // namespace tilestep
