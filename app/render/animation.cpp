#include "animation.h"

namespace tilestep {

std::optional<Box> rectOfSprite(const Sprite& sprite, const EntityState& state, bool falls, double milliseconds)
{
    const Vec2 velocity = state.velocity;
    const bool isInAir = falls && !state.contacts.has(Side::Down) && velocity.y != 0;
    const bool goesUpOrDown = !falls && std::abs(velocity.y) > std::abs(velocity.x);
    // The first that applies, of those that the sprite has.
    const std::array<std::pair<std::string_view, bool>, Sprite::kMotions.size()> motions{
        {{"fall", isInAir && velocity.y > 0},
         {"jump", isInAir},
         {"up", goesUpOrDown && velocity.y < 0},
         {"down", goesUpOrDown && velocity.y > 0},
         {"run", velocity.x != 0 || goesUpOrDown},
         {"idle", true}}};
    for (const auto& [name, applies] : motions) {
        if (const auto found = applies ? sprite.animations.find(name) : sprite.animations.end();
            found != sprite.animations.end())
            return frameAt(found->second, milliseconds).rect;
    }
    return sprite.rect;
}

} // namespace tilestep
