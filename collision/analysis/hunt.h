#pragma once

#include "keep_going.h"

#include <tilestep/analysis/detector.h>

namespace tilestep {

struct HuntFinding;

struct HuntOptions {
    std::int64_t frames = 1'000'000; ///< across all shards
    std::uint64_t seed = 1;
    int shard = 0; ///< from 0, and below `shards`
    int shards = 1;
    int threads = 0; ///< 0 for one on each core; the result is the same with any number
    bool shrinks = true;
    KeepGoing keepGoing;
    DetectorOptions judging;

    // These are called on any thread, but one at a time.
    std::function<bool(const Finding&)> isWanted;    ///< the others are left out, as if they had not happened
    std::function<void(const HuntFinding&)> onFound; ///< with the first example of each cause, as it is found
    std::function<void(std::size_t done, std::size_t all)> onShrinking;

    /// In a project, how many more it may first take to search for a way into every room, to set out from there too.
    std::int64_t framesToTour = 4'000'000;
};

/// The findings of one kind, for one entity, that have one cause. The example is the one that came soonest in its run.
struct HuntFinding {
    Finding finding;
    InputTrack inputs;      ///< from the start of the run to the finding's frame, and no further
    std::int64_t count = 1; ///< how often the hunt met it

    /// The finding is lost if any one frame or stretch is cut out, if any stretch is given the keys of a neighbour,
    /// or if any key is released for a stretch.
    bool minimal = false;

    double mostPixels = 0; ///< of any of them
};

struct HuntResult {
    static constexpr std::size_t kMostOfAKind = 32; ///< causes, for each entity

    std::int64_t frames = 0;
    std::vector<HuntFinding> findings; ///< the worst first
    std::int64_t unlisted = 0;         ///< findings with causes past kMostOfAKind
    Grid heat;                         ///< for each cell, how many of the hero's frames ended there
    std::map<int, Grid> heatByRoom;    ///< in place of that, for a project

    /// The names of the rooms that it never got into. It is of `simulation`, which need not be of a project.
    [[nodiscard]] std::vector<std::string> roomsNotEntered(const Simulation& simulation) const;
};

/// Plays a level with generated inputs and judges every move. Each short episode starts from a state that an earlier
/// one found, preferring the places and contacts that have been tried least. Findings are grouped by kind, entity and
/// cause, and then shrunk. `start` becomes frame 0.
[[nodiscard]] HuntResult hunt(const Simulation& simulation, State start, const HuntOptions& options = {});

} // namespace tilestep
