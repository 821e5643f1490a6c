#pragma once

#include <tilestep/resolve/move.h>

namespace tilestep {

/// Moves a box by true geometry: slopes, one-way tiles, ladders, ledges, collision shapes and obstacles, at any
/// speed.
///
/// From a legal start the box never ends in or crosses solid area, and a box that starts inside is pushed out first.
/// `left`, `right` and `up` mean that the side cut the move short; `down` means that the box ends resting and was
/// not rising. A shape's edge that is steeper than maxSlope is a wall, along which a box slides as it rises or
/// falls. Options: grounded, dropThrough, stepUp, maxSlope.
[[nodiscard]] Resolution resolveSmooth(const TileMap& map, const Move& move, Tracer tracer = {});

} // namespace tilestep
