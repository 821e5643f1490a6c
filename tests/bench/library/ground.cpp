#include "ground.h"

#include <tilestep/geometry/trapezoid.h>

#include <random>

namespace tilestep::bench {
namespace {

constexpr int kGroundCols = 7500;
constexpr int kGroundRows = 16;

/// Level, gentle and 45-degree tiles at random, on full ones.
void laySlopes(Ground& ground)
{
    std::mt19937 engine(1);
    int height = 12; // in half tiles
    for (int col = 0; col < kGroundCols; ++col) {
        const int most = height % 2 == 0 ? 2 : 1;
        const int next = std::clamp(height + static_cast<int>(engine() % (2 * most + 1)) - most, 4, 20);
        const int base = std::min(height, next) / 2;
        const int left = height - 2 * base;
        const int right = next - 2 * base;
        const TileId id = left + right == 0 ? 0 : 1 + 3 * left + right;
        if (id != 0)
            ground.map.setTile(id, {.shape = Shape::slope(left / 2.0, right / 2.0)});
        for (int level = 0; level <= base; ++level)
            ground.map.set({col, kGroundRows - 1 - level}, level < base ? 1 : id);
        ground.surface.push_back({16.0 * col, 16.0 * kGroundRows - 8 * height});
        height = next;
    }
}

/// Eight kinds of ragged tile. `smooth` takes the box around a mask, so they are all as high, or it would stop.
void layMasks(Ground& ground)
{
    std::mt19937 engine(1);
    for (TileId id = 2; id < 10; ++id) {
        const Mask mask(16, 16, [&](int x, int y) { return y >= 4 + (x + id) % 5; });
        ground.map.setTile(id, {.shape = {.type = Shape::Type::Mask, .mask = mask}});
    }
    for (int col = 0; col < kGroundCols; ++col) {
        ground.map.set({col, 10}, 2 + static_cast<TileId>(engine() % 8));
        ground.surface.push_back({16.0 * col, 164});
    }
}

/// 10,000 points, as one line or as polygons of 40 edges along the top.
void layHills(Ground& ground, bool asLine)
{
    for (int x = 0; x < 16 * kGroundCols; x += 12)
        ground.surface.push_back({x + 0.0, 160 + 20 * std::sin(x / 70.0) + 4 * std::sin(x / 19.0)});
    if (asLine)
        return ground.map.setCollisionShapes({{.points = ground.surface, .isLine = true}});
    std::vector<CollisionShape> shapes;
    for (auto first = ground.surface.begin(); ground.surface.end() - first > 40; first += 40) {
        std::vector<Vec2> points(first, first + 41);
        points.insert(points.end(), {{points.back().x, 240}, {first->x, 240}});
        shapes.push_back({.points = points});
    }
    ground.map.setCollisionShapes(shapes);
}

} // namespace

Ground::Ground(Kind kind) : map(Grid(kGroundCols, kGroundRows), 16, 16, {1})
{
    if (kind == Kind::Slopes)
        laySlopes(*this);
    else if (kind == Kind::Masks)
        layMasks(*this);
    else
        layHills(*this, kind == Kind::Polyline);
    std::mt19937 engine(2);
    for (int index = 0; index < 1000; ++index) {
        const double x = 1000 + index * 100.0 + std::ldexp(static_cast<double>(engine()), -27);
        walkers.push_back({x, heightAt(x + 6) - 22, 12, 14});
    }
}

double Ground::heightAt(double x) const
{
    const auto next = std::ranges::upper_bound(surface.begin() + 1, surface.end() - 1, x, {}, &Vec2::x);
    return tilestep::heightAt({*(next - 1), *next}, x);
}

} // namespace tilestep::bench
