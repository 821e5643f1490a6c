#pragma once

#include <tilestep/analysis/reach.h>
#include <tilestep/analysis/reach/rooms/atlas.h>

namespace tilestep {

/// Several things in a project, any one of which will do.
struct Wishes {
    std::set<int> rooms;
    std::set<int> firings; ///< entities of the Atlas, of which a rule is to fire

    [[nodiscard]] bool empty() const { return rooms.empty() && firings.empty(); }
};

/// A hero who is to get to a target alive.
///
/// In a project, states are the project's, but places and the target are those of the chart(), which is its Atlas. One
/// thread at a time may use it.
struct ReachProblem {
    const Simulation& simulation;
    int hero = 0;
    Target target;
    const Atlas* atlas = nullptr;
    std::optional<Wishes> wishes; ///< in place of the target
    std::string label;            ///< for the target, if its own name will not do

    /// What roomOf() last gave.
    struct Room {
        Simulation simulation;
        std::optional<Target> target; ///< as that has it, if it is there
    };
    mutable std::optional<Room> lastRoom;

    [[nodiscard]] bool spansRooms() const { return atlas && simulation.spansRooms(); }
    /// Whether all that could matter is known. A room that could not be read may hold any way or key.
    [[nodiscard]] bool isWhole() const { return !atlas || atlas->project().isWhole(); }
    [[nodiscard]] const Simulation& chart() const { return atlas ? atlas->level() : simulation; }

    /// The same problem, posed in the chart.
    [[nodiscard]] ReachProblem charted() const
    {
        return {chart(), spansRooms() ? atlas->hero() : hero, target, atlas, wishes, label};
    }
    [[nodiscard]] State charted(const State& state) const { return spansRooms() ? atlas->flatten(state) : state; }

    /// The chart's index for an entity of some room's simulation.
    [[nodiscard]] int charted(const Simulation& room, int entity) const
    {
        return spansRooms() ? atlas->indexOf(room.actors()[entity].id) : entity;
    }

    /// The simulation that goes with a state. It is valid until the next call.
    [[nodiscard]] const Simulation& roomOf(const State& state) const;

    [[nodiscard]] const TileMap& map() const { return chart().level().map; }
    [[nodiscard]] const Simulation::Actor& actor() const { return simulation.actors()[hero]; }
    [[nodiscard]] Handling handling() const { return actor().controller->handling(map()); }

    /// The hero's.
    [[nodiscard]] Box boxIn(const State& state) const
    {
        const Box box = simulation.boxOf(state, hero);
        return spansRooms() ? box.moved(atlas->rooms()->boundsOf(state.world.level).position()) : box;
    }

    /// Whether the hero is on the ground, or needs none.
    [[nodiscard]] bool stands(const State& state) const
    {
        return state.entities[hero].contacts.has(Side::Down) || !actor().type->rides;
    }

    /// Such as "exit" or "column 3, row 4".
    [[nodiscard]] std::string targetName() const;

    /// Such as "column 3, row 4", or "column 3, row 4 of hall".
    [[nodiscard]] std::string placeName(Cell cell) const;

    [[nodiscard]] bool isMetIn(const State& state) const;

    /// The same after a step, in which the hero may have met the target and then left the room.
    [[nodiscard]] bool isMetIn(const State& state, const FrameReport& report) const;

    /// Steps the simulation, and returns whether the hero lives.
    [[nodiscard]] bool survives(State& state, const Input& input, FrameReport& report) const;

    /// The frame in which `inputs`, played on from `state`, meet the target. Absent if they do not, or the hero dies.
    [[nodiscard]] std::optional<int> arrival(State state, const InputTrack& inputs) const;
};

} // namespace tilestep
