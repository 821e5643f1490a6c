#include "tile_ray.h"

#include <tilestep/world/wall_lookup.h>

#include <bit>

// The ray is taken a row at a time. In each it passes a run of columns, whose cells are a few bits of one word.

namespace tilestep {

bool castRayAmongWalls(const TileMap& map, Vec2 from, Vec2 to, std::optional<QueryHit>& hit)
{
    // Places are in cells, with 32 bits after the point. Over all rows of a map, the error stays below kNear.
    constexpr int kPoint = 32;
    constexpr double kOne = 0x1p32;
    constexpr std::int64_t kNear = std::int64_t{1} << 16;
    constexpr double kLongest = 1e7;
    constexpr double kShortest = 1e-3;

    const WallLookup walls(map);
    const Vec2 delta = to - from;
    const double extent = std::abs(delta.x) + std::abs(delta.y);
    if (!walls.holds(from) || map.hasCollisionShapes() || !(extent > kShortest && extent < kLongest)) [[unlikely]]
        return false;

    const Vec2 size = map.tileSize();
    const Vec2 scale{kOne / size.x, kOne / size.y};
    const auto fixed = [](double value) { return static_cast<std::int64_t>(value); };
    const auto isNearLine = [](std::int64_t place, std::int64_t margin) {
        return static_cast<std::uint32_t>(place + margin) < static_cast<std::uint64_t>(2 * margin);
    };
    const std::int64_t startX = fixed(from.x * scale.x);
    const std::int64_t startY = fixed(from.y * scale.y);
    const std::int64_t endX = fixed(to.x * scale.x);
    const std::int64_t endY = fixed(to.y * scale.y);
    if (isNearLine(startX, kNear) || isNearLine(startY, kNear)) [[unlikely]]
        return false;

    const int down = delta.y > 0 ? 1 : 0;
    const int right = delta.x > 0 ? 1 : 0;
    const int rowStep = 2 * down - 1;
    const auto lastRow = static_cast<int>(endY >> kPoint);
    auto row = static_cast<int>(startY >> kPoint);
    auto col = static_cast<int>(startX >> kPoint);

    // Where the ray leaves this row, and how far that moves with each row. The flatter the ray, the further along a
    // row a hair to its side reaches.
    constexpr double kFlattest = 1 << 14;
    const double gradient = row == lastRow ? 0 : delta.x * scale.x / (std::abs(delta.y) * scale.y);
    if (std::abs(gradient) > kFlattest) [[unlikely]]
        return false;
    const std::int64_t stride = fixed(gradient * kOne);
    const std::int64_t margin = kNear + (std::abs(stride) >> 19);
    std::int64_t leaving = startX + fixed(gradient * std::abs((row + down) * kOne - from.y * scale.y));

    bool doubtful = false;
    for (bool first = true;; first = false) {
        const bool last = row == lastRow;
        const std::int64_t place = last ? endX : leaving;
        const auto nextCol = static_cast<int>(place >> kPoint);
        const WallLookup::Found found = walls.firstInRow(row, col, nextCol);
        if (found.contents != WallLookup::Contents::Nothing) {
            // It enters the first cell of a run from the row before, and the others from the side.
            const bool sideways = found.col != col;
            doubtful = doubtful | ((found.col == nextCol) & sideways & isNearLine(place, margin));
            if (doubtful || found.contents != WallLookup::Contents::Walls || (first && !sideways)) [[unlikely]]
                return false;
            const Axis axis = sideways ? Axis::X : Axis::Y;
            const int forward = sideways ? right : down;
            const double face = ((sideways ? found.col : row) + 1 - forward) * size[axis];
            const double time = (face - from[axis]) / delta[axis];
            if (time >= 1 || (last && isNearLine(endY, kNear))) [[unlikely]]
                return false;
            Vec2 at = from + delta * time;
            at[axis] = face;
            hit = {.time = time,
                   .at = at,
                   .normal = Vec2::along(axis, 1 - 2 * forward),
                   .target = {.cell = Cell{found.col, row}}};
            return true;
        }
        doubtful = doubtful | isNearLine(place, margin);
        if (last)
            return !doubtful && !isNearLine(endY, kNear);
        col = nextCol;
        row += rowStep;
        leaving += stride;
    }
}

} // namespace tilestep
