#pragma once

#include <tilestep/sim/rule_book.h>

namespace tilestep {

/// What may come of a level's rules, as more and more of them are found to be within reach. It only ever grows: an item
/// is never spent, and what may be absent may still be present too.
class RuleOutlook {
public:
    /// `simulation` must outlive it.
    RuleOutlook(const Simulation& simulation, const State& state);

    [[nodiscard]] bool mayBePresent(int entity) const { return m_entities[entity].mayBePresent; }
    [[nodiscard]] bool mayBeAbsent(int entity) const { return m_entities[entity].mayBeAbsent; }

    /// Whether it may come to be present where the hero is.
    [[nodiscard]] bool mayAppear(int entity) const { return m_entities[entity].mayAppear; }

    /// Whether any rule of the level changes its presence.
    [[nodiscard]] bool isChangeable(int entity) const { return m_entities[entity].isChangeable; }

    /// The most of an item that the hero can ever have been given.
    [[nodiscard]] std::int64_t mostOf(int item) const { return m_items[item]; }

    [[nodiscard]] bool mayApply(int entity, const RuleBook::Rule& rule) const;

    /// Takes in a rule, once. Returns the entities whose presence it may change.
    std::vector<int> fire(int entity, const RuleBook::Rule& rule);

    /// Takes it that an entity may come and go.
    void open(int entity) { m_entities[entity] = {true, true, mayAppear(entity), true, m_entities[entity].canReturn}; }

private:
    struct Presence {
        bool mayBePresent = false;
        bool mayBeAbsent = false;
        bool mayAppear = false;
        bool isChangeable = false;
        bool canReturn = false; ///< by any rule of the level
    };

    std::vector<int> changePresence(int entity, const RuleBook::Rule& rule);

    std::vector<Presence> m_entities;
    std::vector<std::int64_t> m_items;
};

} // namespace tilestep
