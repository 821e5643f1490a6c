#pragma once

#include <tilestep/analysis/detector.h>

namespace tilestep {

/// Told how much of some long work is done, from 0 to 1, on the calling thread. Returns false to stop it.
using KeepGoing = std::function<bool(double)>;

struct HuntOptions {
    std::int64_t frames = 1'000'000; ///< across all shards
    std::uint64_t seed = 1;
    int shard = 0; ///< from 0
    int shards = 1;
    int threads = 0; ///< 0 for one on each core; the result is the same with any number
    KeepGoing keepGoing;
};

/// One kind of finding, for one entity, in one place.
struct Catch {
    Finding finding;
    InputTrack inputs;      ///< from the start of the run to the finding's frame, and no further
    std::int64_t count = 1; ///< how often the hunt met it
};

struct HuntResult {
    static constexpr std::size_t kMostOfAKind = 32; ///< places, for each entity

    std::int64_t frames = 0;
    std::vector<Catch> catches; ///< by kind, entity and place
    std::int64_t unlisted = 0;  ///< findings in places past kMostOfAKind
    Grid heat;                  ///< for each cell, how many of the hero's frames began there
};

/// Plays a level with generated inputs and judges every move. Each short episode starts from a state that an earlier
/// one found, preferring the places and contacts that have been tried least. Findings are grouped by kind, entity and
/// block of 4 by 4 cells.
[[nodiscard]] HuntResult hunt(const Simulation& simulation, const State& start, const HuntOptions& options = {});

/// Removes frames and key changes from a catch's inputs for as long as the same finding still comes in the same place,
/// simulating at most about `budget` frames.
[[nodiscard]] Catch shrink(const Simulation& simulation, const State& start, Catch caught, std::int64_t budget);

/// The block of cells by which findings are grouped.
[[nodiscard]] inline Cell placeOf(const TileMap& map, const Finding& finding)
{
    return map.cellAt(finding.at / 4);
}

} // namespace tilestep
