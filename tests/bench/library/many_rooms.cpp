#include "bench.h"

#include <tilestep/analysis/survey.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/project_json.h>

#include <random>

namespace tilestep::bench {
namespace {

constexpr Cell kRoomSize{64, 36};
constexpr Cell kRooms{25, 20};

/// Rough ground with walls, spikes, planks, coins and a guard. It is open at both ends, and a ladder leads up through
/// it.
Room courseRoom(Cell place, std::minstd_rand& random)
{
    enum : TileId { Air, Wall, Plank, Ladder, Spikes };
    TileMap map(Grid(kRoomSize.col, kRoomSize.row), 16, 16, {Wall},
                {{Plank, {.shape = {.type = Shape::Type::OneWay}}},
                 {Ladder, {.shape = {.type = Shape::Type::Ladder}}},
                 {Spikes, {.deadly = true}}});
    constexpr int kFloor = 30;
    std::vector<Entity> entities{{.name = "exit", .box = map.boundsOf({2, kFloor - 1})}};
    for (int col = 0; col < map.cols(); ++col) {
        const int feature = col % 8 == 4 ? static_cast<int>(random() % 3) : -1;
        for (int row = kFloor - (feature == 0 ? 2 : 0); row < map.rows(); ++row)
            map.set({col, row}, Wall);
        map.set({col, 0}, Wall);
        map.set({col, kFloor - 5}, col % 8 < 3 ? Plank : Air);
        if (feature == 1)
            map.set({col, kFloor}, Spikes);
        if (feature == 2)
            entities.push_back({.name = concat("coin-", col),
                                .box = map.boundsOf({col, kFloor - 2}),
                                .onTouch = {{.give = {{"coin", 1}}, .remove = true}}});
    }
    for (int row = 0; row < map.rows(); ++row)
        map.set({32, row}, Ladder);
    entities.push_back(
        {.name = "guard", .box = {16 * 46, 16 * (kFloor - 1) + 4, 12, 12}, .controller = "patrol", .deadly = true});
    return {.name = concat(place.col, "-", place.row),
            .at = Vec2{16.0 * kRoomSize.col * place.col, 16.0 * kRoomSize.row * place.row},
            .level = {.map = map, .entities = std::move(entities)}};
}

Project manyRooms()
{
    std::minstd_rand random(1);
    Project project;
    for (const Cell place : CellRange{{}, kRooms - Cell{1, 1}})
        project.rooms.emplace_back(courseRoom(place, random));
    project.start = project.size() - kRooms.col;
    project.rooms[project.start].edit().level.entities.edit().push_back(
        {.name = "hero", .box = {2, 16 * 30 - 14, 12, 14}, .controller = "platformer"});
    return project;
}

bool crossingRooms()
{
    constexpr double kFrame = 1000.0 / 60;
    const Project project = manyRooms();
    report({"make 500 rooms ready to play", "ms",
            bestMilliseconds([&] { std::ignore = Simulation::ofProject(project); }), "a frame", kFrame, 1});

    const Simulation simulation = *Simulation::ofProject(project);
    double slowest = 0;
    for (int room = 0; room < project.size(); ++room)
        slowest = std::max(slowest, milliseconds([&] { std::ignore = simulation.inRoom(room); }));
    report({"enter a room, at worst", "ms", slowest, "a frame", kFrame, 1});

    ReachResult result;
    const Destination goal = *findDestination(simulation, "24-14/exit");
    const double time = milliseconds(
        [&] { result = reachDestination(simulation, simulation.start(), goal, {.frames = framesToReachIn(project)}); });
    std::set<int> crossed{project.start};
    for (State state = simulation.start(); state.frame < result.inputs.size();) {
        simulation.step(state, result.inputs.at(state.frame));
        crossed.insert(state.world.level);
    }
    report({"reach across 30 of 500 rooms", "ms", time, "ten seconds", 10'000, 1});
    remark(concat(result.frames, " frames were searched, for a way of ", result.inputs.size(), " through ",
                  crossed.size(), " rooms."));
    return result.outcome == ReachResult::Outcome::Reached && crossed.size() >= 30;
}

bool provingTheExample()
{
    const Simulation simulation =
        *Simulation::ofProject(loadProject(TILESTEP_EXAMPLES "/caverns/caverns.tilestep")->project);
    const Destination exit = *findDestination(simulation, "exit");
    bool isRight = true;
    for (const bool findsSoftlocks : {false, true}) {
        ReachResult result;
        const double time = milliseconds([&] {
            result =
                reachDestination(simulation, simulation.start(), exit,
                                 {.frames = framesToReachIn(*simulation.project()), .findsSoftlocks = findsSoftlocks});
        });
        remark(concat(findsSoftlocks ? "With softlocks: " : "A way: ", result.frames, " frames in ",
                      roundedText(time / 1000, 1), " s."));
        isRight = isRight && result.outcome == ReachResult::Outcome::Reached && result.softlocks.empty()
                  && result.hasSearchedForAllSoftlocks == findsSoftlocks;
    }
    Survey found;
    const double time = milliseconds([&] { found = survey(simulation, {.goals = {exit}}); });
    remark(concat("A survey: ", found.frames, " frames in ", roundedText(time / 1000, 1), " s."));
    return isRight && found.keys.size() == 2 && found.keys.back().step == 2;
}

const bool kCrossingRooms = add("crossing-rooms", crossingRooms);
const bool kProvingTheExample = add("proving-rooms", provingTheExample);

} // namespace
} // namespace tilestep::bench
