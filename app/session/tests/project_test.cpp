#include "project_test.h"

#include "document/level_diff.h"
#include "formats/strings.h"

#include <tilestep/analysis/detect/finding_groups.h>
#include <tilestep/analysis/level_check.h>
#include <tilestep/analysis/reach.h>
#include <tilestep/sim/room_margin.h>
#include <tilestep/trace/sentences.h>

#include <QElapsedTimer>
#include <QFileInfo>

namespace tilestep {
namespace {

TestOutcome failedWith(std::string message)
{
    return {.failures = {{std::move(message)}}};
}

TestOutcome testRoom(const Simulation& simulation, int room, const KeepGoing& keepGoing)
{
    if (const auto& failure = (*simulation.project())[room].failure)
        return {.failures = {{failure->message(), room}}};
    TestOutcome outcome{.summary = "no problems", .rooms = std::set{room}};
    for (const Problem& problem : LevelCheck().run(simulation.inRoom(room), keepGoing).value_or(std::vector<Problem>()))
        outcome.failures.push_back({concat(problem.kind, ": ", problem.message), room, problem.area});
    return outcome;
}

std::string tellFinding(const Simulation& simulation, const HuntFinding& hunted)
{
    const Finding& finding = hunted.finding;
    return concat(finding.kindName(), ": ", subjectOf(finding, simulation), " at ", textOf(finding.at), " in frame ",
                  finding.frame, ". ", tellGroup(finding, hunted.count, hunted.mostPixels));
}

/// One that expects nothing, as a hunt writes them, passes if the detectors find nothing.
TestOutcome testReplay(const Simulation& first, const std::string& file, const TestOptions& options)
{
    const auto replay = options.readReplay(file);
    const auto simulation = !replay ? replay.error()
                            : replay->fps == first.fps()
                                ? Result(first)
                                : Simulation::ofProject(*first.project(), replay->fps, first.rules());
    auto state = simulation ? startState(*simulation, replay->start) : simulation.error();
    if (!state)
        return failedWith(state.error().message());

    TestOutcome outcome{.summary = concat(replay->inputs.size(), " frames"), .rooms = std::set{state->world.level}};
    Detector detector(*simulation, {}, options.hunting.judging);
    std::set<FindingGroup> seen;
    while (state->frame < replay->inputs.size() && options.keepGoing(0)) {
        const Input input = replay->inputs.at(state->frame);
        if (!replay->expect.empty())
            simulation->step(*state, input);
        for (const Finding& finding : replay->expect.empty() ? detector.step(*state, input) : std::vector<Finding>()) {
            if (!seen.insert(groupOf(finding)).second
                || (options.hunting.isWanted && !options.hunting.isWanted(finding)))
                continue;
            const HuntFinding hunted{finding, replay->inputs.slice(0, state->frame)};
            outcome.failures.push_back({.message = tellFinding(*simulation, hunted),
                                        .room = finding.room,
                                        .replay = Replay{replay->fps, hunted.inputs, replay->start},
                                        .hunted = hunted});
        }
        outcome.rooms->insert(state->world.level);
    }
    if (const auto unmet = unmetExpectations(*simulation, *state, replay->expect); !unmet.empty()) {
        std::string message = concat("Frame ", state->frame, " is not as expected: ", unmet.front());
        for (const std::string& difference : std::span(unmet).subspan(1))
            message += "; " + difference;
        outcome.failures.push_back({.message = message + '.', .room = state->world.level, .replay = *replay});
    }
    return outcome;
}

TestOutcome testGoal(const Simulation& simulation, const std::string& goal, const KeepGoing& keepGoing)
{
    const Project& project = *simulation.project();
    const auto destination = findDestination(simulation, goal);
    if (!destination)
        return failedWith(destination.error().message());
    if (!simulation.spansRooms())
        return failedWith(concat(project[project.start].name, " has no entity that is driven by input"));
    const ReachResult result = reachDestination(
        simulation, simulation.start(), *destination,
        {.frames = framesToReachIn(project), .keepGoing = keepGoing, .findsSoftlocks = project.tests.softlocks});
    if (result.outcome == ReachResult::Outcome::Unreachable)
        return {.failures = {{"Unreachable: " + result.reason,
                              result.obstacle ? result.obstacleRoom : destination->room, result.obstacle}}};
    if (result.outcome == ReachResult::Outcome::NotFound)
        return {.failures = {{concat("No way was found in ", result.frames, " frames, though there may be one."),
                              destination->room}}};

    TestOutcome outcome{.summary = concat("reached in ", result.inputs.size(), " frames")};
    for (const Softlock& softlock : result.softlocks)
        outcome.failures.push_back(
            {.message = concat(softlock.isProved ? "Softlock: " : "Likely softlock: ", softlock.message),
             .room = softlock.room,
             .replay = Replay{simulation.fps(), softlock.inputs}});
    if (project.tests.softlocks) {
        outcome.summary += result.hasSearchedForAllSoftlocks
                               ? ", no softlock found"
                               : ", no softlock found by a search that did not get to the end";
        return outcome;
    }
    // As long as this way works, the test passes.
    outcome.rooms = {project.start};
    for (State state = simulation.start(); state.frame < result.inputs.size();) {
        simulation.step(state, result.inputs.at(state.frame));
        outcome.rooms->insert(state.world.level);
    }
    return outcome;
}

TestOutcome testByHunting(const Simulation& simulation, const TestOptions& options)
{
    const Project& project = *simulation.project();
    HuntOptions hunting = options.hunting;
    hunting.frames = project.tests.huntFrames;
    hunting.seed = project.tests.huntSeed;
    hunting.keepGoing = options.keepGoing;
    const HuntResult result = hunt(simulation, simulation.start(), hunting);
    const std::vector<std::string> missed = result.roomsNotEntered(simulation);
    TestOutcome outcome{.summary = concat("no findings in ", result.frames, " frames",
                                          missed.empty() ? "" : ", but it did not get into ", commaList(missed))};
    for (const HuntFinding& hunted : result.findings)
        outcome.failures.push_back({.message = tellFinding(simulation, hunted),
                                    .room = hunted.finding.room,
                                    .replay = Replay{simulation.fps(), hunted.inputs},
                                    .hunted = hunted});
    return outcome;
}

/// `rooms`, and those that the player sees into from them.
std::set<int> withRoomsInSight(const Simulation& simulation, const std::set<int>& rooms)
{
    const Project& project = *simulation.project();
    std::set<int> all = rooms;
    for (const int room : rooms) {
        const TileMap& map = project[room].level.map;
        const int cells = simulation.spansRooms() ? marginFor(map, simulation.actors().front().size) : 0;
        const std::vector<int> near = project.roomsNear(room, cells * std::max(map.tileSize().x, map.tileSize().y));
        all.insert(near.begin(), near.end());
    }
    return all;
}

} // namespace

std::string ProjectTest::name() const
{
    const std::string shown = kind == Kind::Replay ? QFileInfo(toQt(subject)).fileName().toStdString() : subject;
    return concat(kindName(), shown.empty() ? "" : " ", shown);
}

std::vector<ProjectTest> testsOf(const Project& project)
{
    std::vector<ProjectTest> tests;
    for (const Shared<Room>& room : project.rooms)
        tests.push_back({ProjectTest::Kind::Check, room->name});
    for (const std::string& replay : project.tests.replays)
        tests.push_back({ProjectTest::Kind::Replay, replay});
    for (const std::string& goal : project.tests.reach)
        tests.push_back({ProjectTest::Kind::Reach, goal});
    if (project.tests.huntFrames > 0)
        tests.push_back({ProjectTest::Kind::Hunt});
    return tests;
}

bool TestOutcome::isAffected(const Project& before, const Project& after) const
{
    if (!rooms || before.start != after.start || before.size() != after.size())
        return affectsPlay(before, after);
    for (int index = 0; index < after.size(); ++index) {
        const Room& was = before[index];
        const Room& is = after[index];
        if (&was == &is)
            continue;
        // Entities name each other, and give and need items, across all rooms.
        const LevelDiff diff{was.level, is.level};
        if (was.name != is.name || was.bounds() != is.bounds() || was.layer != is.layer || diff.changesEntities())
            return true;
        if (rooms->contains(index) && diff.affectsPlay())
            return true;
    }
    return false;
}

TestOutcome runTest(const Simulation& simulation, const ProjectTest& test, const TestOptions& options)
{
    QElapsedTimer timer;
    timer.start();
    TestOutcome outcome;
    switch (test.kind) {
    case ProjectTest::Kind::Check:
        outcome = testRoom(simulation, *simulation.project()->findRoom(test.subject), options.keepGoing);
        break;
    case ProjectTest::Kind::Replay: outcome = testReplay(simulation, test.subject, options); break;
    case ProjectTest::Kind::Reach: outcome = testGoal(simulation, test.subject, options.keepGoing); break;
    case ProjectTest::Kind::Hunt: outcome = testByHunting(simulation, options); break;
    }
    outcome.seconds = static_cast<double>(timer.elapsed()) / 1000;
    if (outcome.rooms)
        outcome.rooms = withRoomsInSight(simulation, *outcome.rooms);
    return outcome;
}

} // namespace tilestep
