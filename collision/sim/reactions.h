#pragma once

#include "meetings.h"
#include "rule_book.h"

namespace tilestep {

/// Runs a level's touch rules for one frame.
class ReactionPass {
public:
    /// `report` may be null. All of these must outlive it.
    ReactionPass(const Simulation& simulation, const Meetings& meetings, State& state, FrameReport* report)
        : m_simulation(simulation), m_book(simulation.ruleBook()), m_meetings(meetings), m_state(state),
          m_world(state.world), m_report(report)
    {
    }

    /// Fires the rules of the touches that begin. Nothing comes, goes or changes place yet, so that hits are found
    /// among the same things.
    void fire();

    /// Changes presence, and moves the players that were sent somewhere.
    void finish();

    [[nodiscard]] bool isStomping(int player, int entity) const;

    /// Puts a player who has died back at the checkpoint, or at its start.
    void respawn(int player);

    /// The entity of another room to which a project's player has been sent.
    [[nodiscard]] std::optional<EntityId> journeyAway() const { return m_journeyAway; }

private:
    /// Returns whether it is a stomp.
    bool beginTouch(int player, int entity, Side side);

    /// Why a rule does not apply, or nothing if it does. The words are left out unless `inWords`.
    [[nodiscard]] std::optional<std::string> refusalOf(int entity, int rule, Side side, bool inWords) const;

    void apply(int player, int entity, int index);
    void changePresence(const WorldState::Timer& timer, bool isUndoing);
    void put(int player, int place);

    const Simulation& m_simulation;
    const RuleBook& m_book;
    const Meetings& m_meetings;
    State& m_state;
    WorldState& m_world;
    FrameReport* m_report;
    std::vector<std::pair<int, int>> m_journeys; ///< a player, and the entity that it goes to
    std::optional<EntityId> m_journeyAway;
};

/// The position at which a rule puts a player: in the middle of the entity's bottom edge, or on it if it is solid.
[[nodiscard]] Vec2 arrivalAt(const Simulation& simulation, const State& state, int player, int entity);
[[nodiscard]] Vec2 arrivalAt(const Box& place, bool isSolid, const Box& playersStart, const Resolver& resolver,
                             const TileMap& map);

/// Puts a player at a position, to which it has been sent by way of the entity `place`. A teleporter there does not
/// fire until the player has left it and come back, or a pair would never let it go. Nor does the checkpoint to which
/// it returns.
void putPlayer(const Simulation& simulation, State& state, int player, Vec2 position, int place);

} // namespace tilestep
