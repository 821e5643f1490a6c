#pragma once

#include <tilestep/geometry/vec2.h>

#include <cstddef>
#include <cstdint>

/// The largest inputs that Tilestep accepts. Readers refuse anything beyond them, and name the limit.
namespace tilestep::limits {

inline constexpr int kCellsPerSide = 8192;
inline constexpr int kLayers = 64;
inline constexpr int kPixelsPerSide = 4096; ///< of a tile or a mask
inline constexpr int kEntities = 100'000;
inline constexpr std::size_t kOverlaps = 1'000'000;        ///< pairs of entities whose hits one frame reports
inline constexpr int kExactPixelsPerSide = 16'384;         ///< see countOutside()
inline constexpr int kCollisionShapes = 1'000'000;         ///< of a level, or of a tile
inline constexpr int kShapePoints = 100'000;               ///< of one collision shape
inline constexpr int kTileShapeReach = 2 * kPixelsPerSide; ///< how far a tile's shape can be from its cell's corner
inline constexpr int kItemCount = 1'000'000'000;           ///< of one kind
inline constexpr int kFrames = 10'000'000;
inline constexpr int kNesting = 64;
inline constexpr std::size_t kFileBytes = std::size_t{1} << 30U;
inline constexpr double kCoordinate = 1e9; ///< also bounds sizes and speeds

/// Each coordinate, held within kCoordinate.
[[nodiscard]] constexpr Vec2 clamped(Vec2 vector)
{
    return {std::clamp(vector.x, -kCoordinate, kCoordinate), std::clamp(vector.y, -kCoordinate, kCoordinate)};
}

} // namespace tilestep::limits
