#include "rule_outlook.h"

namespace tilestep {

RuleOutlook::RuleOutlook(const Simulation& simulation, const State& state)
    : m_entities(state.entities.size()), m_items(state.world.items.begin(), state.world.items.end())
{
    const RuleBook& book = simulation.ruleBook();
    m_items.resize(book.items().size());
    for (std::size_t entity = 0; entity < m_entities.size(); ++entity)
        m_entities[entity] = {.mayBePresent = state.entities[entity].present,
                              .mayBeAbsent = !state.entities[entity].present};
    for (const int entity : book.reacting()) {
        for (const RuleBook::Rule& rule : book.rulesOf(entity)) {
            m_entities[entity].isChangeable |= rule.written->remove;
            m_entities[entity].canReturn |= rule.written->remove && rule.written->back > 0;
            for (const int other : rule.toggle)
                m_entities[other].isChangeable = m_entities[other].canReturn = true;
        }
    }
    for (const WorldState::Timer timer : state.world.timers)
        changePresence(timer.entity, book.rulesOf(timer.entity)[timer.rule]);
}

bool RuleOutlook::mayApply(int entity, const RuleBook::Rule& rule) const
{
    return mayBePresent(entity)
           && std::ranges::all_of(rule.need, [this](RuleBook::Count need) { return m_items[need.item] >= need.count; });
}

std::vector<int> RuleOutlook::fire(int entity, const RuleBook::Rule& rule)
{
    constexpr std::int64_t kEndless = std::int64_t{1} << 50U;
    const bool firesOnce = rule.written->remove && !m_entities[entity].canReturn;
    for (const auto [item, count] : rule.give)
        m_items[item] = firesOnce ? m_items[item] + count : std::max(m_items[item], kEndless);
    return changePresence(entity, rule);
}

std::vector<int> RuleOutlook::changePresence(int entity, const RuleBook::Rule& rule)
{
    std::vector<int> changed = rule.toggle;
    if (rule.written->remove) {
        m_entities[entity].mayBeAbsent = true;
        changed.push_back(entity);
    }
    for (const int other : changed) {
        if (other != entity || rule.written->back > 0 || std::ranges::count(rule.toggle, entity) > 0) {
            open(other);
            m_entities[other].mayAppear = true;
        }
    }
    return changed;
}

} // namespace tilestep
