#include "bench.h"
#include "long_course.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/reach.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/level_json.h>

#include <future>

namespace tilestep::bench {
namespace {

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
    std::array<HuntResult, 2> hunted;
    const auto huntOn = [&](int threads) {
        hunted[threads - 1] = hunt(alone, alone.start(), {.frames = kFrames, .threads = threads});
    };
    // Two hunts that share nothing show how much of two cores the machine gives just now.
    const auto huntHalf = [&] { return hunt(alone, alone.start(), {.frames = kFrames / 2, .threads = 1}); };
    const auto huntApart = [&] {
        const auto other = std::async(std::launch::async, huntHalf);
        huntHalf();
    };
    double single = HUGE_VAL;
    double both = HUGE_VAL;
    double apart = HUGE_VAL;
    for (int turn = 0; turn < 6; ++turn) {
        single = std::min(single, milliseconds([&] { huntOn(1); }));
        both = std::min(both, milliseconds([&] { huntOn(2); }));
        apart = std::min(apart, milliseconds(huntApart));
    }
    report({"hunt 2 million frames on one thread", "ms", single, "the frames, unjudged", bare});
    report({"the same", "ms", single, "a million frames a second", kFrames / 1000.0, 1});
    report({"hunt them on two threads", "ms", both, "one thread", single, 1.7});
    report({"the same", "ms", both, "two separate hunts of half", apart});

    ReachResult way;
    const double time = bestMilliseconds([&] { way = reach(course, course.start(), 0, 1); });
    report({"reach across 200 by 50 cells", "ms", time, "two seconds", 2000, 1});
    remark(concat(way.frames, " frames were searched for a way of ", way.inputs.size(), "."));
    return hunted[0].heat == hunted[1].heat && hunted[0].findings.empty()
           && way.outcome == ReachResult::Outcome::Reached;
}

/// Hunts a level, and then its first entity alone.
bool huntBesideItsHero(const std::string& work, Level level, double mostTimes)
{
    const Simulation whole = *Simulation::create(level);
    level.entities.edit().resize(1);
    const Simulation alone = *Simulation::create(level);
    std::array<HuntResult, 2> hunted;
    std::array times{HUGE_VAL, HUGE_VAL};
    for (int turn = 0; turn < 10; ++turn) {
        const Simulation& simulation = turn % 2 == 0 ? whole : alone;
        times[turn % 2] = std::min(times[turn % 2], milliseconds([&] {
                                       hunted[turn % 2] = hunt(simulation, simulation.start(),
                                                               {.frames = 1'000'000, .threads = 1, .shrinks = false});
                                   }));
    }
    report({work, "ms", times[0], "its hero alone", times[1], 1 / mostTimes});
    return hunted[0].frames == hunted[1].frames;
}

bool huntingAmongEntities()
{
    Level marked = longCourse();
    for (int index = 1; index < 1000; ++index)
        marked.entities.edit().push_back(
            {.name = concat("marker ", index), .box = {3.0 * index, 16.0 * (index % 50), 8, 8}});
    return huntBesideItsHero("hunt among 1,000 markers", marked, 1.5)
           && huntBesideItsHero("hunt the platformer example", loadLevel(TILESTEP_EXAMPLES "/platformer.json")->level,
                                2);
}

const bool kSearching = add("searching", searching);
const bool kHuntingAmongEntities = add("hunting-among-entities", huntingAmongEntities);

} // namespace
} // namespace tilestep::bench
