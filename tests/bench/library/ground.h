#pragma once

#include <tilestep/world/tile_map.h>

#include <vector>

namespace tilestep::bench {

/// Long ground in cells of 16 pixels, with 1,000 boxes of 12 by 14 just above it.
struct Ground {
    enum class Kind : std::uint8_t { Slopes, Masks, Polygons, Polyline };

    static constexpr double kGravity = 0.25; ///< pixels a frame, each frame

    explicit Ground(Kind kind);

    [[nodiscard]] double heightAt(double x) const;

    TileMap map;
    std::vector<Vec2> surface; ///< its top from left to right, which is all that the peers are given
    std::vector<Box> walkers;
};

/// Walks a ground's boxes across it, under gravity and through each other.
class Walker {
public:
    virtual ~Walker() = default;

    /// One frame, at `across` pixels a frame.
    virtual void step(double across) = 0;
    [[nodiscard]] virtual Vec2 centreOf(std::size_t index) const = 0;
};

[[nodiscard]] std::unique_ptr<Walker> box2dWalker(const Ground& ground);
/// Null if the benchmarks were built without Box2D 3.
[[nodiscard]] std::unique_ptr<Walker> box2d3Walker(const Ground& ground);
/// With a spatial hash of cells of this size, or with its tree if that is 0.
[[nodiscard]] std::unique_ptr<Walker> chipmunkWalker(const Ground& ground, double cellSize);

} // namespace tilestep::bench
