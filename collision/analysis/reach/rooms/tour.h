#pragma once

#include <tilestep/analysis/reach/proof/proof.h>
#include <tilestep/analysis/reach/way_search.h>

namespace tilestep {

/// A way through a project that takes in one wish after another, the nearest first.
struct Tour {
    /// A state, and a way to it from the start. The hero may die on that.
    struct Stop {
        State state;
        InputTrack way;
    };

    std::map<int, Stop> rooms;   ///< as each was first entered
    std::map<int, Stop> firings; ///< as a rule of each entity first fired
    std::map<int, Stop> before;  ///< for each of those, where the search for it set out
    Wishes left;
    bool ranOutOfStates = false; ///< in the search for what is left
    bool isProvedAbsent = false;

    /// Sets out from `from`, and goes back to `start` when it gets no further. It takes at most as many `frames`.
    [[nodiscard]] static Tour through(const ReachProblem& problem, const State& start, Stop from, std::int64_t frames,
                                      Effort& effort);

    /// A problem's wishes, less those that it is proved that the hero cannot get to.
    [[nodiscard]] static Wishes within(const ReachProblem& problem, Wishes wishes, const BoundsOfPlay& bounds);
};

/// Ways that between them enter every room that a search of about as many `frames` gets to. `simulation` must span
/// rooms.
[[nodiscard]] std::vector<InputTrack> waysThroughRooms(const Simulation& simulation, const State& start,
                                                       std::int64_t frames, const KeepGoing& keepGoing);

/// All the rooms that have cells.
[[nodiscard]] std::set<int> roomsOf(const Project& project);

} // namespace tilestep
