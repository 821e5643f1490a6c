#pragma once

#include <tilestep/resolve/move.h>
#include <tilestep/world/shape_lookup.h>
#include <tilestep/world/wall_lookup.h>

// Nearly every move in a game is shorter than a tile and meets nothing, or only plain walls. `smooth` and `substep`
// agree on such a move to the last bit, as long as no edge ends up a hair from another, and it takes few instructions.
// A traced move never comes this way, so the tests can hold the two ways equal.

namespace tilestep::short_move {

inline constexpr double kRounding = 1e-9;    ///< edges as near as this are level, for both resolvers
inline constexpr double kHair = 1e-6;        ///< and edges further apart than this are not
inline constexpr double kMargin = 4 * kHair; ///< how far around the end of a move to look

using Contents = WallLookup::Contents;
using ResolveInFull = Resolution (*)(const TileMap&, const Move&, Tracer);

/// When a resolver reports `down`.
enum class Down : std::uint8_t { WhenBlocked, WhenResting };

/// What a move could meet. That may be anything, if it is longer than a tile or passes an obstacle or a shape.
[[nodiscard]] TILESTEP_ALWAYS_INLINE inline Contents contentsAlong(const TileMap& map, const Move& move)
{
    if (std::abs(move.delta.x) > map.tileSize().x || std::abs(move.delta.y) > map.tileSize().y) [[unlikely]]
        return Contents::Anything;

    // What the box touches and leaves does not count, except that the tip of a slope can still catch it.
    const double tip = WallLookup(map).hasSpecialTiles() ? kMargin : 0;
    const Box& from = move.box;
    const Box to = from.moved(move.delta);
    const Vec2 low{std::min(from.x, to.x - kMargin), std::min(from.y - tip, to.y - kMargin)};
    const Vec2 high{std::max(from.right() - kRounding, to.right() + kMargin),
                    std::max(from.bottom() + (tip - kRounding), to.bottom() + kMargin)};
    if (!move.obstacles.empty()) [[unlikely]] {
        for (const Box& obstacle : move.obstacles) {
            if (overlaps(obstacle, Box::between(low, high)))
                return Contents::Anything;
        }
    }
    if (map.hasCollisionShapes()) [[unlikely]] {
        if (ShapeLookup(map).anyIn(hull(from, to).grown(kMargin)))
            return Contents::Anything;
    }
    return WallLookup(map).contentsBetween(low, high);
}

/// Resolves a move that has only walls along it, or leaves it to `inFull` if its outcome hangs on a hair.
[[nodiscard]] Resolution resolveAmongWalls(const TileMap& map, const Move& move, ResolveInFull inFull, Down down);

/// Gives the result of `inFull`, mostly without calling it.
[[nodiscard]] TILESTEP_ALWAYS_INLINE inline Resolution resolve(const TileMap& map, const Move& move, Tracer tracer,
                                                               ResolveInFull inFull, Down down)
{
    const Contents contents = tracer ? Contents::Anything : contentsAlong(map, move);
    if (contents == Contents::Nothing) [[likely]]
        return {.box = move.box.moved(move.delta)};
    return contents == Contents::Walls ? resolveAmongWalls(map, move, inFull, down) : inFull(map, move, tracer);
}

} // namespace tilestep::short_move
