#pragma once

#include <tilestep/world/tile_map.h>

#include <vector>

namespace tilestep::bench {

/// A box and its displacement in each frame.
struct Ball {
    Box box;
    Vec2 velocity;
};

/// A walled square of 16-pixel cells, 15% of them solid, with balls of 12 by 14 at up to 4 pixels a frame in the rest.
struct Arena {
    Arena(int cellsPerSide, int ballCount);

    TileMap map;
    std::vector<Ball> balls;
};

/// Keeps an arena's balls bouncing off its walls, and not off each other.
class Bouncer {
public:
    virtual ~Bouncer() = default;

    virtual void step() = 0;
    [[nodiscard]] virtual Ball ball(std::size_t index) const = 0;
};

[[nodiscard]] std::unique_ptr<Bouncer> box2dBouncer(const Arena& arena);
[[nodiscard]] std::unique_ptr<Bouncer> chipmunkBouncer(const Arena& arena);

} // namespace tilestep::bench
