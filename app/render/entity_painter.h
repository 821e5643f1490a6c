#pragma once

#include "document/image_store.h"
#include "render/marker.h"

#include <tilestep/sim/state.h>

namespace tilestep {

/// Paints an entity where `state` puts it: its sprite if `withSprite` and it has one, else its mask or box.
void paintEntity(QPainter& painter, const Viewport& view, const Entity& entity, const EntityState& state,
                 ImageStore& images, bool withSprite);

void paintBoundaries(Marker& marker, const Level& level);

/// The route of a `path` entity, through the centre of its box.
void paintRoute(Marker& marker, const Entity& entity);

} // namespace tilestep
