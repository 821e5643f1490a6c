#pragma once

#include <tilestep/resolve/colliders.h>

#include <optional>

namespace tilestep {

/// Where a box got to along a slanted wall.
struct WallSlide {
    Box box;
    Collider wall;
};

/// The part of the `smooth` resolver that keeps a steep edge from being a floor or a ceiling: a box that has met one on
/// its way up or down to `targetY` goes on along it, to that height, to the edge's end or to whatever is in the way.
/// Absent if the box is wedged.
[[nodiscard]] std::optional<WallSlide> slideAlongWall(const TileMap& map, const Move& move, const Box& box,
                                                      double targetY);

} // namespace tilestep
