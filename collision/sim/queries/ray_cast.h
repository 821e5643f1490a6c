#pragma once

#include "query_scene.h"

namespace tilestep {

/// The first thing in a scene that a ray meets, by trying every part along it.
[[nodiscard]] std::optional<QueryHit> castRay(const QueryScene& scene, Vec2 from, Vec2 to);

/// The same for a ray whose hit on the map is known, and hangs on no hair.
[[nodiscard]] std::optional<QueryHit> castRayAtEntities(const QueryScene& scene, Vec2 from, Vec2 to,
                                                        const std::optional<QueryHit>& onMap);

} // namespace tilestep
