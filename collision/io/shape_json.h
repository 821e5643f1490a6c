#pragma once

#include <tilestep/io/field.h>
#include <tilestep/world/collision_shape.h>

#include <vector>

namespace tilestep {

/// Reads a list of `collision_shapes`, whose coordinates are within `furthest` of zero.
[[nodiscard]] std::vector<CollisionShape> readCollisionShapes(const Field& field,
                                                              double furthest = limits::kCoordinate);

[[nodiscard]] Object writeCollisionShape(const CollisionShape& shape);

} // namespace tilestep
