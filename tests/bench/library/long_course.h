#pragma once

#include <tilestep/world/level.h>

namespace tilestep::bench {

/// The top row of the ground in a column of the long course.
inline int groundAt(int col)
{
    return 15 + 2 * std::abs(col / 10 - 14);
}

/// 200 by 50 cells: ground that climbs and falls, with pits, walls, hills and planks, and an exit at the far end.
inline Level longCourse()
{
    enum : TileId { Air, Wall, Rising, Falling, Plank };
    TileMap map(Grid(200, 50), 16, 16, {Wall},
                {{Rising, {.shape = Shape::slope(0, 1)}},
                 {Falling, {.shape = Shape::slope(1, 0)}},
                 {Plank, {.shape = {.type = Shape::Type::OneWay}}}});
    map.setPits({Side::Down});
    for (int col = 0; col < map.cols(); ++col) {
        constexpr std::array kOnGround{Air, Air, Air, Rising, Falling, Air, Wall, Air, Air, Air};
        for (int row = groundAt(col); row < map.rows() && col % 10 < 8; ++row)
            map.set({col, row}, Wall);
        map.set({col, groundAt(col) - 1}, kOnGround[col % kOnGround.size()]);
        map.set({col, groundAt(col) - 4}, col % 10 >= 4 && col % 10 < 7 ? Plank : Air);
    }
    return {.map = map,
            .entities = std::vector<Entity>{
                {.name = "hero", .box = {2, 16.0 * groundAt(0) - 14, 12, 14}, .controller = "platformer"},
                {.name = "exit", .box = map.boundsOf({197, groundAt(197) - 1})}}};
}

} // namespace tilestep::bench
