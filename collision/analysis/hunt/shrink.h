#pragma once

#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/keep_going.h>

namespace tilestep {

/// The block of cells by which findings are grouped.
[[nodiscard]] inline Cell placeOf(const TileMap& map, const Finding& finding)
{
    return map.cellAt(finding.at / 4);
}

/// Simplifies a finding's inputs, with it still coming in the same place, until they are minimal. It ends
/// short of that if it is stopped, or after 100 million steps of an entity.
[[nodiscard]] HuntFinding shrink(const Simulation& simulation, const State& start, HuntFinding hunted,
                                 const KeepGoing& keepGoing = always);

} // namespace tilestep
