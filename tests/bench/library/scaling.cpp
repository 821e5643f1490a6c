#include "arena.h"
#include "bench.h"
#include "heap.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/level_json.h>
#include <tilestep/sim/run.h>

namespace tilestep::bench {
namespace {

/// An arena with 64 cells for each ball, and every tenth ball solid.
Simulation crowd(int count)
{
    const Arena arena(static_cast<int>(8 * std::sqrt(count)), count);
    std::vector<Entity> entities;
    for (const Ball& ball : arena.balls)
        entities.push_back({.name = std::to_string(entities.size()),
                            .box = ball.box,
                            .controller = "projectile",
                            .fields = {{"velocity", ball.velocity * 60}, {"bounce", 1}},
                            .solid = entities.size() % 10 == 0});
    return *Simulation::create({.map = arena.map, .entities = entities});
}

constexpr int kTries = 3;

struct Usage {
    double time = 0; ///< milliseconds
    double megabytes = 0;
};

/// The time that `make` takes, and the memory that its result holds.
template <typename Make>
Usage usageOf(Make make)
{
    const double before = heapBytes();
    [[maybe_unused]] const auto made = make();
    const double held = heapBytes() - before;
    return {bestMilliseconds(make, kTries), held / 1e6};
}

Usage recording(const Simulation& simulation, int frames)
{
    return usageOf([&] {
        Run run(simulation, simulation.start());
        FrameReport events;
        while (run.lastFrame() < frames)
            run.advance({}, &events);
        return run;
    });
}

Usage loading(int side)
{
    const std::string text = levelToJson({.map = Arena(side, 0).map});
    std::vector<std::string> copies(kTries + 1, text);
    Usage usage = usageOf([&, next = copies.begin()]() mutable { return levelFromJson(std::move(*next++))->level; });
    usage.megabytes += static_cast<double>(text.size()) / 1e6; // which reading frees
    return usage;
}

void reportTenfold(const std::string& work, const Usage& large, const Usage& tenth)
{
    constexpr double kAboutLinear = 0.75;
    report({work, "ms", large.time, "ten times a tenth of it", 10 * tenth.time, kAboutLinear});
    report({"the same, memory held", "MB", large.megabytes, "ten times a tenth of it", 10 * tenth.megabytes,
            kAboutLinear});
}

bool scaling()
{
    const Simulation thousands = crowd(10'000);
    const Usage second = recording(thousands, 60);
    report({"a frame of 10,000 entities, with events", "ms", second.time / 60, "a display frame", 1000.0 / 60, 1});
    reportTenfold("60 frames of 10,000 entities", second, recording(crowd(1000), 60));
    reportTenfold("60 frames of 100,000 entities", recording(crowd(100'000), 60), second);
    const Simulation few = crowd(20);
    reportTenfold("100,000 frames of 20 entities", recording(few, 100'000), recording(few, 10'000));
    reportTenfold("read 4096 by 4096 cells", loading(4096), loading(1295));

    State state = thousands.start();
    while (state.frame < 60)
        thousands.step(state, {});
    remark(concat("A second of the 10,000 ends with the hash ", hashOf(state), "."));
    return std::ranges::none_of(state.entities, [&](const EntityState& entity) {
        return thousands.level().map.isSolidAt(entity.position + Vec2{6, 7});
    });
}

const bool kScaling = add("scaling", scaling);

} // namespace
} // namespace tilestep::bench
