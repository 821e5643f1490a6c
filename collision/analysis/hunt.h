#pragma once

#include "keep_going.h"

#include <tilestep/analysis/detector.h>

namespace tilestep {

struct HuntOptions {
    std::int64_t frames = 1'000'000; ///< across all shards
    std::uint64_t seed = 1;
    int shard = 0; ///< from 0, and below `shards`
    int shards = 1;
    int threads = 0; ///< 0 for one on each core; the result is the same with any number
    bool shrinks = true;
    KeepGoing keepGoing;
};

/// One kind of finding, for one entity, in one place.
struct HuntFinding {
    Finding finding;
    InputTrack inputs;      ///< from the start of the run to the finding's frame, and no further
    std::int64_t count = 1; ///< how often the hunt met it

    /// The finding is lost if any one frame or stretch is cut out, if any stretch is given the keys of a neighbour,
    /// or if any key is released for a stretch.
    bool minimal = false;
};

struct HuntResult {
    static constexpr std::size_t kMostOfAKind = 32; ///< places, for each entity

    std::int64_t frames = 0;
    std::vector<HuntFinding> findings; ///< by kind, entity and place
    std::int64_t unlisted = 0;         ///< findings in places past kMostOfAKind
    Grid heat;                         ///< for each cell, how many of the hero's frames ended there
};

/// Plays a level with generated inputs and judges every move. Each short episode starts from a state that an earlier
/// one found, preferring the places and contacts that have been tried least. Findings are grouped by kind, entity and
/// block of 4 by 4 cells, and then shrunk. `start` becomes frame 0.
[[nodiscard]] HuntResult hunt(const Simulation& simulation, State start, const HuntOptions& options = {});

} // namespace tilestep
