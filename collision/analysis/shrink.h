#pragma once

#include <tilestep/analysis/detector.h>

#include <stop_token>

namespace tilestep {

/// One kind of finding, for one entity, in one place.
struct Catch {
    Finding finding;
    InputTrack inputs;      ///< from the start of the run to the finding's frame, and no further
    std::int64_t count = 1; ///< how often the hunt met it

    /// The finding is lost if any one frame or stretch is cut out, if any stretch is given the keys of a neighbour,
    /// or if any key is released for a stretch.
    bool minimal = false;
};

/// The block of cells by which findings are grouped.
[[nodiscard]] inline Cell placeOf(const TileMap& map, const Finding& finding)
{
    return map.cellAt(finding.at / 4);
}

/// Simplifies a catch's inputs, with the same finding still coming in the same place, until they are minimal. It ends
/// short of that on a stop request, or after 100 million steps of an entity.
[[nodiscard]] Catch shrink(const Simulation& simulation, const State& start, Catch caught,
                           const std::stop_token& stop = {});

} // namespace tilestep
