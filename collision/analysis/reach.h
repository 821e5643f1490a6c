#pragma once

#include "keep_going.h"

#include <tilestep/sim/simulation.h>

#include <variant>

namespace tilestep {

/// An entity to touch, by its index, or a cell to overlap.
using Target = std::variant<int, Cell>;

/// A place to get to in a project.
struct Destination {
    int room = 0;
    std::optional<Target> target; ///< as Simulation::inRoom() has it; absent for anywhere in the room
};

/// Such as "hall", "hall/exit" or "hall/3,4", and "exit" or "3,4" in the simulation's own room. The name of an entity
/// that only one room has is enough.
[[nodiscard]] Result<Destination> findDestination(const Simulation& simulation, std::string_view name);

/// A game is so much slower that this suits it better than ReachOptions' default.
inline constexpr std::int64_t kFramesToReachInAGame = 500'000;

/// ReachOptions' default, or more for a project of many rooms.
[[nodiscard]] std::int64_t framesToReachIn(const Project& project);

struct ReachOptions {
    std::int64_t frames = 6'000'000; ///< how many the search may simulate, and exploring as many again
    bool explore = false;            ///< afterwards, map all that the hero can reach
    KeepGoing keepGoing;
    bool findsSoftlocks = false; ///< afterwards, with as many frames again
};

/// A way into a state from which the target is lost for good, whether or not the hero dies.
struct Softlock {
    Vec2 at; ///< the hero's position in that state
    std::string message;
    InputTrack inputs;     ///< from the start to that state
    bool isProved = false; ///< if not, it is likely: a search from there ran out of states, but merged similar ones
    int room = 0;          ///< of a project, in which `at` lies
};

/// One jump on a way, and how much earlier or later it could have been taken.
struct JumpSlack {
    int frame = 0; ///< in which jump is pressed
    int earlier = 0;
    int later = 0;

    [[nodiscard]] int frames() const { return earlier + later; }
};

struct ReachResult {
    enum class Outcome : std::uint8_t {
        Reached,
        Unreachable, ///< it is proved that no keys lead there, after deaths too
        NotFound,    ///< similar states were merged, or the frames ran out
    };
    static constexpr std::array<std::string_view, 3> kOutcomeNames{"reached", "unreachable", "not_found"};

    Outcome outcome = Outcome::NotFound;
    InputTrack inputs; ///< the way there, which has been run again from the start to prove it
    std::vector<JumpSlack> jumps;
    std::int64_t frames = 0;

    // What exploring adds. The last two are filled only if it ran to its end.
    Grid visited;            ///< 1 for each cell that the hero was in
    bool explored = false;   ///< it ran to its end
    std::vector<int> missed; ///< harmless fixtures, such as pickups, that the hero never touched
    std::vector<Cell> traps; ///< places to stand from which it can neither go on, go back nor die

    // If it is unreachable.
    std::string reason;          ///< a sentence
    std::optional<Box> obstacle; ///< the ledge, gap or door of which that speaks
    Grid within;                 ///< 0 for each cell in which the hero can never be; empty if that is not known

    std::vector<Softlock> softlocks;
    bool hasSearchedForAllSoftlocks = false; ///< that search ran to its end

    /// What the members of the same names say of one room.
    struct RoomMap {
        Grid visited;
        std::vector<int> missed;
        std::vector<Cell> traps;
        Grid within;
    };
    std::map<int, RoomMap> rooms; ///< in place of those, for a project
    int obstacleRoom = 0;
};

/// Searches the real controller of `hero` for a way to `target` without dying. `start` becomes frame 0.
[[nodiscard]] ReachResult reach(const Simulation& simulation, State start, int hero, const Target& target,
                                const ReachOptions& options = {});

/// The same for a project's player, from room to room. For a level alone, the room is 0 and there must be a target.
[[nodiscard]] ReachResult reachDestination(const Simulation& simulation, State start, const Destination& destination,
                                           const ReachOptions& options = {});

} // namespace tilestep
