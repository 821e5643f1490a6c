#pragma once

#include <tilestep/resolve/move.h>

namespace tilestep {

/// Moves a box exactly as Akihabara does: the whole displacement first, then points sampled along each edge, then a
/// correction for each edge that is in a solid cell.
///
/// Its faults are kept: corners within the tolerance and tiles between samples go unseen, a deep landing throws the
/// box sideways, and it tunnels. Options: tolerance, approximation, outsideSolid.
[[nodiscard]] Resolution resolveProbe(const TileMap& map, const Move& move, Tracer tracer = {});

} // namespace tilestep
