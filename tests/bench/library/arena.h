#pragma once

#include <tilestep/world/tile_map.h>

#include <vector>

namespace tilestep::bench {

/// A box and its displacement in each frame.
struct Ball {
    Box box;
    Vec2 velocity;
};

/// A walled square of 16-pixel cells, some of them solid, with balls of 12 by 14 at up to 4 pixels a frame in the rest.
struct Arena {
    Arena(int cellsPerSide, int ballCount, int percentSolid = 15);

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

/// Follows rays among an arena's walls.
class RayTracer {
public:
    virtual ~RayTracer() = default;

    /// 1 if it meets nothing.
    [[nodiscard]] virtual double freeShareOf(const Segment& ray) const = 0;
};

[[nodiscard]] std::unique_ptr<RayTracer> box2dRayTracer(const Arena& arena);
/// With a spatial hash of cells of this size, or with its tree if that is 0.
[[nodiscard]] std::unique_ptr<RayTracer> chipmunkRayTracer(const Arena& arena, double cellSize);

// These are null if the benchmarks were built without Box2D 3.
[[nodiscard]] std::unique_ptr<Bouncer> box2d3Bouncer(const Arena& arena);
[[nodiscard]] std::unique_ptr<RayTracer> box2d3RayTracer(const Arena& arena);

} // namespace tilestep::bench
