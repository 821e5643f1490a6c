#pragma once

#include <tilestep/geometry/mask.h>
#include <tilestep/world/value.h>

namespace tilestep {

/// A picture drawn for an entity. It has no effect on collision. One with no image leaves the entity's box see-through.
struct Sprite {
    std::string image;       ///< a path, relative to the level's file
    std::optional<Box> rect; ///< the part of the image to draw; all of it if absent
    Vec2 offset;             ///< from the box's top-left corner to the sprite's
    Object unknown;
    std::optional<Vec2> size; ///< what it is stretched to

    friend bool operator==(const Sprite&, const Sprite&) = default;
};

/// An entity as the level describes it, before anything has moved.
struct Entity {
    std::string name; ///< unique in its level
    Box box;
    std::string controller = "static";
    std::string resolver; ///< empty for the controller's default
    Object options;       ///< of the resolver
    Object fields;        ///< the controller's fields, and any keys that Tilestep does not know
    std::optional<Mask> mask;
    std::optional<Sprite> sprite;
    std::string group;
    std::optional<bool> solid; ///< absent for the controller's default
    bool deadly = false;
    int graze = 0;        ///< an overlap of fewer pixels is not a hit
    double maxDamage = 0; ///< what it deals to a target that it covers entirely
    Object properties;

    [[nodiscard]] const Mask* maskOrNull() const { return mask ? &*mask : nullptr; }

    friend bool operator==(const Entity&, const Entity&) = default;
};

} // namespace tilestep
