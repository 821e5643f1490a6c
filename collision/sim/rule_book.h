#pragma once

#include <tilestep/sim/simulation.h>

#include <mutex>

namespace tilestep {

/// A level's touch rules with their names looked up. A link to nothing is left out.
class RuleBook {
public:
    struct Count {
        int item = 0;
        int count = 0;
    };

    struct Rule {
        const TouchRule* written = nullptr;
        std::vector<Count> need; ///< with what is spent
        std::vector<Count> spend;
        std::vector<Count> give;
        std::vector<int> changes;
        std::vector<int> toggle;
        std::optional<int> goTo;
        std::vector<EntityId> toggleAway; ///< in a project's other rooms
        std::optional<EntityId> goAway;

        [[nodiscard]] bool changesPresence() const { return written->remove || !toggle.empty() || !toggleAway.empty(); }
    };

    /// The items that rules name and the changes that they set, which all the rooms of a project number alike.
    struct Terms {
        std::set<std::string> items;
        std::vector<Object::Member> changes;

        void addThoseOf(const Level& level);
    };

    /// What a name in a rule stands for, if anything.
    struct Link {
        std::optional<int> here;
        std::optional<EntityId> away;
    };
    using Linker = std::function<Link(int owner, const std::string& name, bool isJourney)>;

    /// The level must outlive it.
    explicit RuleBook(const Level& level);
    RuleBook(const Level& level, const Terms& terms, const Linker& link);

    [[nodiscard]] const std::vector<std::string>& items() const { return m_items; }
    [[nodiscard]] std::optional<int> findItem(const std::string& name) const;

    /// The entities that have rules, ascending.
    [[nodiscard]] const std::vector<int>& reacting() const { return m_reacting; }
    [[nodiscard]] std::span<const Rule> rulesOf(int entity) const;

    /// Each different field and value that some rule sets.
    [[nodiscard]] const std::vector<Object::Member>& changes() const { return m_changes; }

    /// Whether a controller has the field of one of changes(), and accepts its value.
    [[nodiscard]] bool suits(int change, const ControllerType& type) const;

    /// Adds a change to `tunings`, in place of any other of the same player's field.
    void tune(std::vector<WorldState::Tuning>& tunings, WorldState::Tuning added) const;

    /// Any thread may call it. The controller lasts as long as the book.
    [[nodiscard]] const Controller* tunedController(const Simulation::Actor& actor, int player,
                                                    const std::vector<WorldState::Tuning>& tunings) const;

private:
    struct Tuned {
        Object fields;
        std::unique_ptr<Controller> controller;
    };

    void read(const Level& level, const Terms& terms, const Linker& link);
    [[nodiscard]] std::vector<Count> countsOf(const Items& items) const;

    std::vector<std::string> m_items;
    std::vector<int> m_reacting;
    std::vector<std::vector<Rule>> m_rules; ///< by entity, up to the last that has any
    std::vector<Object::Member> m_changes;
    mutable std::mutex m_mutex;
    mutable std::map<std::vector<WorldState::Tuning>, std::map<int, Tuned>> m_tuned;
};

} // namespace tilestep
