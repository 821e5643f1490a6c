#include "arena.h"

#include <random>

namespace tilestep::bench {

Arena::Arena(int cellsPerSide, int ballCount, int percentSolid)
{
    std::mt19937 engine(1);
    Grid grid(cellsPerSide, cellsPerSide);
    for (const Cell cell : grid.range())
        grid.set(cell,
                 !grid.range().grown(-1).contains(cell) || static_cast<int>(engine() % 100) < percentSolid ? 1 : 0);
    map = TileMap(grid, 16, 16, {1});

    const auto anyLine = [&] { return static_cast<int>(engine() % cellsPerSide); };
    const auto anySpeed = [&] { return std::ldexp(static_cast<double>(engine()), -29) - 4; };
    while (std::ssize(balls) < ballCount) {
        if (const Cell cell{anyLine(), anyLine()}; !map.isSolid(cell))
            balls.push_back({Box{2, 1, 12, 14}.moved(map.boundsOf(cell).position()), {anySpeed(), anySpeed()}});
    }
}

} // namespace tilestep::bench
