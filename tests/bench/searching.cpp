#include "bench.h"

#include <tilestep/analysis/reach.h>

#include <cstdio>

namespace tilestep::bench {
namespace {

/// 200 by 50 cells: ground that climbs and falls, with pits, walls, hills and planks, and an exit at the far end.
Level longCourse()
{
    enum : TileId { Air, Wall, Rising, Falling, Plank };
    TileMap map(Grid(200, 50), 16, 16, {Wall},
                {{Rising, {.shape = Shape::slope(0, 1)}},
                 {Falling, {.shape = Shape::slope(1, 0)}},
                 {Plank, {.shape = {.type = Shape::Type::OneWay}}}});
    map.setPits({Side::Down});
    const auto groundAt = [](int col) { return 15 + 2 * std::abs(col / 10 - 14); };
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

} // namespace

bool searching()
{
    constexpr int kFrames = 2'000'000;
    const Simulation course = *Simulation::create(longCourse());
    Level lone = course.level();
    lone.entities.edit().pop_back();
    const Simulation alone = *Simulation::create(lone);

    const double bare = bestMilliseconds([&] {
        for (State state = alone.start(); state.frame < kFrames;)
            alone.step(state, {static_cast<std::uint32_t>(state.frame / 16 * 7 % 32)});
    });
    std::printf("\n%-44s %10s %15s %13s\n", "One entity in a level of 200 by 50", "ms", "frames a second",
                "of the peer");
    const auto printRate = [&](const char* what, double time) {
        std::printf("%-44s %10.0f %15.0f %13.2f\n", what, time, kFrames / time * 1000, time / bare);
    };
    printRate("Peer: the same number of frames, unjudged", bare);

    std::array<HuntResult, 2> hunted;
    for (const int threads : {1, 2})
        printRate(threads == 1 ? "Hunt on one thread" : "Hunt on two threads", bestMilliseconds([&] {
                      hunted[threads - 1] = hunt(alone, alone.start(), {.frames = kFrames, .threads = threads});
                  }));

    ReachResult way;
    const double time = bestMilliseconds([&] { way = reach(course, course.start(), 0, 1); });
    std::printf("Reach across it: %.0f ms, %lld frames searched, a way of %d frames.\n", time,
                static_cast<long long>(way.frames), way.inputs.size());
    return hunted[0].heat == hunted[1].heat && hunted[0].catches.empty()
           && way.outcome == ReachResult::Outcome::Reached;
}

} // namespace tilestep::bench
