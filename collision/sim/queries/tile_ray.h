#pragma once

#include <tilestep/sim/queries.h>

namespace tilestep {

/// Follows a ray from cell to cell by the map's bits, and sets `hit` to what castRay() gives, to the last bit. Returns
/// false, and leaves `hit` alone, if the ray meets anything but plain walls or its outcome hangs on a hair.
[[nodiscard]] bool castRayAmongWalls(const TileMap& map, Vec2 from, Vec2 to, std::optional<QueryHit>& hit);

} // namespace tilestep
