#include "bench.h"
#include "long_course.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/reach.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/level_json.h>

namespace tilestep::bench {
namespace {

Level withExitWalledIn(Level level)
{
    const Cell exit = level.map.cellAt(level.entities[1].box.centre());
    for (const Cell cell : CellRange{exit, exit}.grown(1))
        level.map.set(cell, cell == exit ? 0 : 1);
    return level;
}

Level withExitTooHigh(Level level)
{
    level.entities.edit()[1].box.y -= 10 * 16;
    return level;
}

/// Each door reaches up to the sky. Its key lies on a plank, and the last one's is back behind the door before it.
Level withThreeDoors(Level level)
{
    for (const auto& [item, keyCol, doorCol] :
         {std::tuple{"red", 25, 51}, std::tuple{"green", 75, 111}, std::tuple{"blue", 95, 171}}) {
        level.entities.edit().push_back({.name = concat(item, "-key"),
                                         .box = level.map.boundsOf({keyCol, groundAt(keyCol) - 5}).grown(-4),
                                         .onTouch = {{.give = {{item, 1}}, .remove = true}}});
        level.entities.edit().push_back({.name = concat(item, "-door"),
                                         .box = {16.0 * doorCol, 0, 16, 16.0 * groundAt(doorCol)},
                                         .solid = true,
                                         .onTouch = {{.spend = {{item, 1}}, .remove = true}}});
    }
    return level;
}

bool proving()
{
    using Outcome = ReachResult::Outcome;
    const auto ends = [](const char* work, const Level& level, Outcome outcome, const char* limit, double most) {
        const Simulation simulation = *Simulation::create(level);
        ReachResult result;
        const double time = bestMilliseconds([&] { result = reach(simulation, simulation.start(), 0, 1); });
        report({work, "ms", time, limit, most, 1});
        remark(result.outcome == Outcome::Unreachable ? result.reason
                                                      : concat(result.frames, " frames were searched."));
        return result.outcome == outcome;
    };
    const Level course = longCourse();
    const std::array ended{
        ends("prove an exit walled in", withExitWalledIn(course), Outcome::Unreachable, "a tenth of a second", 100),
        ends("prove an exit too high", withExitTooHigh(course), Outcome::Unreachable, "a tenth of a second", 100),
        ends("reach through three doors", withThreeDoors(course), Outcome::Reached, "two seconds", 2000)};
    return std::ranges::count(ended, false) == 0;
}

bool huntingExamples()
{
    bool isClean = true;
    for (const char* name : {"vault", "toybox"}) {
        const Simulation simulation =
            *Simulation::create(loadLevel(concat(TILESTEP_EXAMPLES "/", name, ".json"))->level);
        HuntResult result;
        const double time = milliseconds(
            [&] { result = hunt(simulation, simulation.start(), {.frames = 5'000'000, .shrinks = false}); });
        remark(concat(name, ": ", result.frames, " frames in ", roundedText(time / 1000, 1), " s, with ",
                      result.findings.size(), " findings."));
        for (const HuntFinding& hunted : result.findings)
            remark(hunted.finding.message);
        isClean = isClean && result.findings.empty();
    }
    return isClean;
}

const bool kProving = add("proving", proving);
const bool kHuntingExamples = add("hunting-examples", huntingExamples);

} // namespace
} // namespace tilestep::bench
