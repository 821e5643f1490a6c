#pragma once

#include "query_scene.h"

namespace tilestep {

/// The first thing in a scene that a moving box runs into.
[[nodiscard]] std::optional<QueryHit> castBox(const QueryScene& scene, const QueryPath& path);

/// Whether a box overlaps a part by more than rounding.
[[nodiscard]] bool overlaps(const Box& box, const ConvexPart& part);

} // namespace tilestep
