#include "bench.h"
#include "heap.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/run.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace tilestep::bench {
namespace {

constexpr int kMinute = 60 * 60;
constexpr int kHour = 60 * kMinute;
constexpr double kDisplayFrame = 1000.0 / 60; // milliseconds

/// Four storeys with hills and planks, on which a hero, 3 lifts, 10 guards and 6 balls never come to rest.
Level tower()
{
    enum : TileId { Air, Wall, Rising, Falling, Plank };
    TileMap map(Grid(60, 32), 16, 16, {Wall},
                {{Wall, {.name = "stone"}},
                 {Rising, {.shape = Shape::slope(0, 1)}},
                 {Falling, {.shape = Shape::slope(1, 0)}},
                 {Plank, {.name = "plank", .shape = {.type = Shape::Type::OneWay}}}});
    for (int floor = 7; floor < map.rows(); floor += 8) {
        for (int col = 0; col < 56; ++col) {
            constexpr std::array kHill{Air, Air, Air, Air, Air, Air, Air, Rising, Wall, Falling, Air, Air};
            map.set({col, floor}, Wall);
            map.set({col, floor - 1}, kHill[col % kHill.size()]);
            map.set({col, floor - 3}, col % 12 < 3 ? Plank : Air);
        }
    }

    std::vector<Entity> entities;
    const auto add = [&](const char* controller, Box box, Object fields) {
        entities.push_back({.name = std::to_string(entities.size()),
                            .box = box,
                            .controller = controller,
                            .fields = std::move(fields)});
    };
    add("platformer", {20, 96, 12, 14}, {});
    for (const double y : {100, 228, 356})
        add("path", {912, y, 32, 8}, {{"points", Array{Vec2{912, y + 100}}}});
    for (int guard = 0; guard < 10; ++guard)
        add("patrol", {40.0 + 192 * (guard % 3), 96.0 + 128 * (guard % 4), 12, 12}, {{"speed", 30 + 4 * guard}});
    for (int ball = 0; ball < 6; ++ball)
        add("projectile", {60.0 + 100 * ball, 20.0 + 128 * (ball % 4), 6, 6},
            {{"velocity", Vec2{90.0 + 10 * ball, 70}}, {"bounce", 1}});
    return {.map = map, .entities = entities};
}

/// A player who changes keys about six times a second.
InputTrack fidget(int frames)
{
    std::mt19937 engine(1);
    InputTrack inputs;
    while (inputs.size() < frames) {
        const Input input{.keys = static_cast<std::uint32_t>(engine() % 32)};
        inputs.append(input, 1 + static_cast<int>(engine() % 20));
    }
    return inputs;
}

bool seeking()
{
    const Simulation simulation = *Simulation::create(tower());
    const InputTrack inputs = fidget(kHour);
    const auto record = [&](int frames, FrameReport* report) {
        Run run(simulation, simulation.start());
        while (run.lastFrame() < frames)
            run.advance(inputs.at(run.lastFrame()), report);
        return run;
    };

    const double heapBefore = heapBytes();
    const Run hour = record(kHour, nullptr);
    const double held = heapBytes() - heapBefore;

    State replayed = simulation.start();
    const double fromStart = milliseconds([&] {
        while (replayed.frame < kHour)
            simulation.step(replayed, inputs.at(replayed.frame));
    });

    // The stride is prime, so the frames fall at every distance from their checkpoints. As in the debugger, each seek
    // also traces the hero.
    std::vector<double> seeks;
    FrameReport traced{.trace = EntityTrace{}};
    for (int frame = 1; frame <= kHour; frame += 53)
        seeks.push_back(bestMilliseconds([&] { std::ignore = hour.stateAt(frame, &traced); }));

    FrameReport events;
    const double rerun = bestMilliseconds([&] { record(kMinute, &events); });

    const double mean = std::reduce(seeks.begin(), seeks.end()) / static_cast<double>(seeks.size());
    report(
        {"seek in an hour of 20 entities, worst", "ms", std::ranges::max(seeks), "a display frame", kDisplayFrame, 1});
    report({"the same, mean", "ms", mean, "replay from frame 0", fromStart});
    report({"run one minute again, with events", "ms", rerun, "a display frame", kDisplayFrame});
    remark(concat("The hour holds ", std::lround(held / 1e6), " MB, and ends with the hash ", hashOf(replayed), "."));

    return hour.stateAt(kHour, &traced) == replayed;
}

const bool kSeeking = add("seeking", seeking);

} // namespace
} // namespace tilestep::bench
