#pragma once

#include <tilestep/world/entity.h>

// How a platformer runs and jumps, set as a whole rather than field by field.

namespace tilestep {

[[nodiscard]] inline bool hasFeel(const Entity& entity)
{
    return entity.controller == "platformer";
}

struct Feel {
    std::string name;
    std::string summary;
    Object fields; ///< for tiles of 16 pixels; one that only other feels name takes its default
};

[[nodiscard]] const std::vector<Feel>& feels();
void applyFeel(Entity& entity, const Feel& feel, int tileHeight);

/// The index of the feel that an entity has, if its fields are exactly those of one.
[[nodiscard]] std::optional<int> feelOf(const Entity& entity, int tileHeight);

/// A held jump at full speed to the right, with nothing in its way.
struct FreeJump {
    std::vector<Vec2> path; ///< from take-off, which is the origin, until it is as low again
    Vec2 top;
    double time = 0; ///< the `jump_time` that gives this jump
};

/// Absent unless the entity is a platformer that leaves the ground, and reaches the top within ten seconds.
[[nodiscard]] std::optional<FreeJump> freeJumpOf(const Entity& entity);

/// Sets `jump_height` and `jump_time` so that the top of the jump moves by `delta`.
void moveJumpTop(Entity& entity, Vec2 delta);

} // namespace tilestep
