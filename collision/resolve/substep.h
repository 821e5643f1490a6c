#pragma once

#include <tilestep/resolve/move.h>

namespace tilestep {

/// The most substeps that texastoast takes in one move.
inline constexpr int kSubstepCap = 256;

/// Moves a box exactly as texastoast does: in substeps of at most a tile, X then Y, each testing the leading line of
/// cells at its destination.
///
/// Its faults are kept: it tunnels past kSubstepCap, and nothing frees a box that starts inside a wall.
[[nodiscard]] Resolution resolveSubstep(const TileMap& map, const Move& move, Tracer tracer = {});

/// The velocity of walking in `direction` at `speed`. A direction longer than 1 is scaled to 1; a shorter one is
/// analog input and is left alone.
[[nodiscard]] Vec2 walkingVelocity(Vec2 direction, double speed);

} // namespace tilestep
