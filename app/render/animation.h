#pragma once

#include <tilestep/sim/state.h>
#include <tilestep/world/entity.h>

#include <cmath>

namespace tilestep {

/// The frame that an animation shows at a time. It must have one.
template <typename Frame>
[[nodiscard]] const Frame& frameAt(const std::vector<Frame>& animation, double milliseconds)
{
    double length = 0;
    for (const Frame& frame : animation)
        length += frame.milliseconds;
    double time = std::fmod(milliseconds, length);
    for (const Frame& frame : animation) {
        if ((time -= frame.milliseconds) < 0)
            return frame;
    }
    return animation.back();
}

/// The part of its image that a sprite shows for what its entity is doing. `falls` is whether gravity pulls that.
[[nodiscard]] std::optional<Box> rectOfSprite(const Sprite& sprite, const EntityState& state, bool falls,
                                              double milliseconds);

} // namespace tilestep
