#include "command.h"
#include "formats/level_file.h"

#include <tilestep/analysis/reach.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>
#include <tilestep/io/replay_json.h>

#include <QRegularExpression>

namespace tilestep {
namespace {

Result<Destination> destinationFrom(const Invocation& call, const Simulation& simulation)
{
    auto found = findDestination(simulation, call.arguments.value("to").toStdString());
    return found ? found : Error{call.positional(0).toStdString(), "--to", found.error().cause};
}

/// A replay of `inputs` that expects the hero where they leave it.
Replay replayOf(const LoadedRun& run, int hero, const InputTrack& inputs)
{
    State end = run.start;
    run.simulation.expectRest(end, inputs);
    while (end.frame < inputs.size())
        run.simulation.step(end, inputs.at(end.frame));
    return {run.replay.fps, inputs, run.replay.start, outcomeOf(run.simulation, end, hero)};
}

/// What is printed, as JSON and as text.
struct ReachAnswer {
    Object json;
    std::string text;
};

void addWay(ReachAnswer& answer, const ReachResult& result)
{
    Array jumps;
    answer.text = concat("reached in ", result.inputs.size(), " frames\n");
    for (const JumpSlack& jump : result.jumps) {
        jumps.emplace_back(
            Object{{"frame", jump.frame}, {"slack", jump.frames()}, {"earlier", jump.earlier}, {"later", jump.later}});
        answer.text += concat("The jump in frame ", jump.frame, " has ", jump.frames(),
                              " frames of slack: ", jump.earlier, " earlier, ", jump.later, " later.\n");
    }
    answer.json.append("frames", result.inputs.size());
    answer.json.append("jumps", jumps);
}

/// With --out, each replay is written beside the way's.
Result<> addSoftlocks(ReachAnswer& answer, const Invocation& call, const LoadedRun& run, int hero,
                      const ReachResult& result)
{
    const QString stem = call.arguments.value("out").remove(QRegularExpression(R"((\.replay)?\.json$)"));
    Array softlocks;
    for (const Softlock& softlock : result.softlocks) {
        const Replay replay = replayOf(run, hero, softlock.inputs);
        const std::string message = concat(softlock.isProved ? "Proved: " : "Likely: ", softlock.message);
        Object entry{{"at", softlock.at},
                     {"message", message},
                     {"proved", softlock.isProved},
                     {"replay", parseJson(replayToJson(replay, call.catalog.rules))->root}};
        if (const Project* project = run.simulation.project())
            entry.append("level", (*project)[softlock.room].name);
        answer.text += concat("softlock in frame ", softlock.inputs.size(), ". ", message);
        if (call.arguments.isSet("out")) {
            const QString path = QString("%1-softlock-%2.replay.json").arg(stem, QString::number(softlocks.size() + 1));
            if (auto saved = writeReplayFile(path, replay, run.inputs, call.catalog.rules); !saved)
                return saved;
            entry.append("file", path.toStdString());
            answer.text += " " + path.toStdString();
        }
        answer.text += '\n';
        softlocks.emplace_back(std::move(entry));
    }
    if (result.outcome != ReachResult::Outcome::Reached)
        answer.text += "Softlocks are looked for only once there is a way.\n";
    else if (!result.hasSearchedForAllSoftlocks)
        answer.text += "The search for softlocks did not get to the end. A larger --frames takes it further.\n";
    else if (softlocks.empty())
        answer.text += "No softlock was found.\n";
    answer.json.append("softlocks", std::move(softlocks));
    answer.json.append("softlock_search_ended", result.hasSearchedForAllSoftlocks);
    return {};
}

Result<ExitStatus> findWay(const Invocation& call)
{
    const auto frames = call.number(
        "frames", static_cast<int>(call.arguments.isSet("game") ? kFramesToReachInAGame : ReachOptions().frames), 1,
        INT32_MAX);
    const auto loaded = frames ? call.run() : frames.error();
    const auto target = loaded ? destinationFrom(call, loaded->simulation) : loaded.error();
    const auto hero = target ? call.entity(loaded->simulation) : target.error();
    if (!hero)
        return hero.error();
    const Simulation& simulation = loaded->simulation;
    if (!*hero || !simulation.actors()[**hero].is(ControllerType::Role::Player))
        return fileError(call.positional(0), "the level has no entity that is driven by input");

    const QString out = call.arguments.value("out");
    if (const auto allowed = loaded->inputs.allow(out); !allowed)
        return allowed.error();

    const bool findsSoftlocks = call.arguments.isSet("softlocks");
    if (findsSoftlocks && simulation.isSteppedOutside())
        return Error{.place = "--softlocks", .cause = "a running game has too many states for that"};
    const Project* project = simulation.project();
    if (project && **hero != 0)
        return Error{.place = "--entity", .cause = "only a project's first player goes from room to room"};
    const ReachOptions options{.frames =
                                   project && !call.arguments.isSet("frames") ? framesToReachIn(*project) : *frames,
                               .findsSoftlocks = findsSoftlocks};
    const ReachResult result = project ? reachDestination(simulation, loaded->start, *target, options)
                                       : reach(simulation, loaded->start, **hero, *target->target, options);
    const std::string_view outcome = ReachResult::kOutcomeNames[static_cast<std::size_t>(result.outcome)];
    const bool isReached = result.outcome == ReachResult::Outcome::Reached;
    ReachAnswer answer{{{"result", outcome}, {"searched", result.frames}}, concat(outcome, "\n")};
    if (isReached) {
        if (const auto saved = call.arguments.isSet("out") ? writeReplayFile(
                                   out, replayOf(*loaded, **hero, result.inputs), loaded->inputs, call.catalog.rules)
                                                           : Result<>();
            !saved)
            return saved.error();
        addWay(answer, result);
    } else if (!result.reason.empty()) {
        answer.json.append("reason", result.reason);
        answer.text += result.reason + '\n';
    }
    if (result.obstacle)
        answer.json.append("obstacle", toValue(*result.obstacle));
    if (result.obstacle && project)
        answer.json.append("level", (*project)[result.obstacleRoom].name);
    if (const auto added = findsSoftlocks ? addSoftlocks(answer, call, *loaded, **hero, result) : Result<>(); !added)
        return added.error();
    call.print(answer.json, answer.text);
    return isReached && result.softlocks.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

Command reachCommand()
{
    return {
        .name = "reach",
        .summary = "Search for a way to an entity without dying. Exits 0 only if there is one.",
        .positionals = {"FILE"},
        .options = {{"to", "An entity's name, or a cell as COLUMN,ROW; in a project, LEVEL or LEVEL/either.", "ENTITY"},
                    {"out", "Where to write the way as a replay.", "FILE"},
                    {"frames", "How many the search may simulate (6000000, or 500000 of a game).", "N"},
                    {"softlocks", "Also find ways to lose the target for good. Exits 1 if there are any."},
                    {"entity", "Who goes, if not the hero.", "NAME"},
                    {"replay", "Take the start and frame rate from this replay.", "FILE"}},
        .required = {"to"},
        .execute = findWay,
        .takesEngine = true,
        .takesGame = true};
}

} // namespace tilestep
