#pragma once

#include "rule_book.h"

namespace tilestep {

/// What the simulations of a project's rooms share. It makes each when it is first asked for, and keeps only those that
/// were used last. Any thread may call it.
class Rooms {
public:
    static constexpr std::size_t kMostKept = 64;

    /// Its entities must pass Rules::check().
    Rooms(Project project, double fps, Rules rules);

    [[nodiscard]] const Project& project() const { return m_project; }
    [[nodiscard]] std::shared_ptr<const Simulation::Parts> partsOf(int room) const;

private:
    struct Kept {
        std::shared_ptr<const Simulation::Parts> parts;
        std::uint64_t lastUse = 0;
    };

    void noteToggledFrom(int room);
    [[nodiscard]] bool isPlayer(const Entity& entity) const;
    [[nodiscard]] std::shared_ptr<const Simulation::Parts> make(int room) const;

    /// The room's entities as it is played, and where each is written.
    [[nodiscard]] std::pair<std::vector<Entity>, std::vector<EntityId>> castOf(int room) const;
    [[nodiscard]] Entity playerIn(int room) const;

    Project m_project;
    double m_fps;
    Rules m_rules;
    std::optional<EntityId> m_player;
    RuleBook::Terms m_terms;
    std::set<EntityId> m_toggled; ///< by any rule
    mutable std::mutex m_mutex;
    mutable std::map<int, Kept> m_kept;
    mutable std::uint64_t m_uses = 0;
};

} // namespace tilestep
