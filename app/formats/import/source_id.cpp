#include "source_id.h"

namespace tilestep {

Level withoutSourceIds(Level level)
{
    const auto isMarked = [](const Object& keys) { return keys.find(kSourceIdKey) != nullptr; };
    if (std::ranges::any_of(*level.entities, isMarked, &Entity::fields)) {
        for (Entity& entity : level.entities.edit())
            entity.fields.erase(kSourceIdKey);
    }
    if (std::ranges::any_of(*level.layers, isMarked, &ArtLayer::unknown)) {
        for (ArtLayer& layer : level.layers.edit())
            layer.unknown.erase(kSourceIdKey);
    }
    if (std::ranges::any_of(level.map.collisionShapes(), isMarked, &CollisionShape::unknown)) {
        std::vector<CollisionShape> shapes = level.map.collisionShapes();
        for (CollisionShape& shape : shapes)
            shape.unknown.erase(kSourceIdKey);
        level.map.setCollisionShapes(std::move(shapes));
    }
    return level;
}

} // namespace tilestep
