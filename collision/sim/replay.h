#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// Some of an entity's state, by name: what a replay sets at its start, or expects at its end.
struct PartialState {
    std::optional<double> x;
    std::optional<double> y;
    std::optional<double> vx;
    std::optional<double> vy;
    std::optional<Contacts> contacts;
    std::optional<bool> alive;
    std::optional<bool> facesLeft;
    std::optional<Vec2> drawOffset;
    std::map<std::string, double> memory;

    std::optional<Vec2> boost;
    std::optional<bool> present;
    Items items;                         ///< the players' own, whichever entity names them
    Object set;                          ///< the fields of a player that rules have set
    std::string checkpoint;              ///< the entity at which players return
    std::map<int, int> timers;           ///< by rule of the entity, the frames since it fired
    std::map<std::string, bool> touches; ///< the entities with rules that a player is touching, and whether by a stomp
    std::string level;                   ///< the room that a project's player is in

    /// Whether it says nothing but `items`, and so need not be about an entity.
    [[nodiscard]] bool hasOnlyItems() const { return *this == PartialState{.items = items}; }

    /// Every field, so that a run can go on from it exactly.
    [[nodiscard]] static PartialState whole(const EntityState& state, const ControllerType& type);

    /// The position and contacts, which is what a test usually pins.
    [[nodiscard]] static PartialState outcome(const EntityState& state);

    friend bool operator==(const PartialState&, const PartialState&) = default;
};

/// States by entity name. In a project that is a name in the player's room, or "room/name".
using PartialStates = std::map<std::string, PartialState>;

/// The name under which items stand in PartialStates when they belong to no entity.
inline constexpr std::string_view kItemsKey = "items";

/// Adds all that rules have changed in `state`, so that a run can go on from it exactly.
void addWorld(PartialStates& states, const Simulation& anyRoom, const State& state);

/// PartialState::outcome() of an entity of the state's room, with that room if it is a project's.
[[nodiscard]] PartialStates outcomeOf(const Simulation& simulation, const State& state, int entity);

/// The inputs of a run. With a level it gives the whole run, and with `expect` it is a test.
struct Replay {
    double fps = 60;
    InputTrack inputs;
    PartialStates start;
    PartialStates expect; ///< of the last frame
    std::set<int> bookmarks;
    Object unknown;

    friend bool operator==(const Replay&, const Replay&) = default;
};

/// Frame 0 with `start` applied. Fails on an entity, an item or the like that the level does not have.
[[nodiscard]] Result<State> startState(const Simulation& anyRoom, const PartialStates& start);

/// One sentence for each expectation that `state` misses by more than 1e-6. Empty if all hold.
[[nodiscard]] std::vector<std::string> unmetExpectations(const Simulation& anyRoom, const State& state,
                                                         const PartialStates& expect);

} // namespace tilestep
