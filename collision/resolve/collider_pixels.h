#pragma once

#include <tilestep/resolve/colliders.h>

namespace tilestep {

/// The whole pixels that a collider's area fills. Only an obstacle can lie off them.
[[nodiscard]] Box pixelsOf(const Collider& collider);

/// The number of opaque pixels on a collider's own pixels. A slope has the pixels whose centre is solid.
[[nodiscard]] std::int64_t countOnCollider(const Silhouette& silhouette, const Collider& collider);

} // namespace tilestep
