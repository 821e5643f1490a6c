#pragma once

#include "collision/laid_collision.h"

namespace tilestep {

/// Turns an imported map's objects into entities and decals. A bare picture becomes a decal, and anything else a static
/// entity, unless `laid` has it as a shape, or as cells and it has no name or property. The object `start` is returned
/// and not added; a point has no size.
[[nodiscard]] std::optional<Entity> importObjects(ImportedMap& imported, const LaidCollision* laid,
                                                  const ImportedObject* start, std::vector<Entity>& entities);

/// What an object would become on a plain layer, if it did not collide.
[[nodiscard]] Entity entityOfSample(const ImportedMap& imported, const ImportedObject& sample);

} // namespace tilestep
