#include "command.h"
#include "formats/level_file.h"

#include <tilestep/analysis/reach.h>
#include <tilestep/geometry/text.h>

#include <QRegularExpression>

namespace tilestep {
namespace {

Result<Target> targetFrom(const Invocation& call, const Level& level)
{
    const QString name = call.arguments.value("to");
    if (const auto entity = level.findEntity(name.toStdString()))
        return Target(*entity);
    if (const auto numbers = QRegularExpression(R"(^(-?\d{1,9}),(-?\d{1,9})$)").match(name); numbers.hasMatch()) {
        if (const Cell cell{numbers.captured(1).toInt(), numbers.captured(2).toInt()}; level.map.range().contains(cell))
            return Target(cell);
        return Error{call.positional(0).toStdString(), "--to",
                     concat("the cell ", name.toStdString(), " is off the map of ", level.map.cols(), " by ",
                            level.map.rows(), " cells, which count from 0")};
    }
    return Error{call.positional(0).toStdString(), "--to",
                 concat("the level has no entity named \"", name.toStdString(), "\"")};
}

Result<ExitStatus> findWay(const Invocation& call)
{
    const auto frames = call.number(
        "frames", static_cast<int>(call.arguments.isSet("game") ? kFramesToReachInAGame : ReachOptions().frames), 1,
        INT32_MAX);
    const auto loaded = frames ? call.run() : frames.error();
    const auto target = loaded ? targetFrom(call, loaded->simulation.level()) : loaded.error();
    const auto hero = target ? call.entity(loaded->simulation) : target.error();
    if (!hero)
        return hero.error();
    const Simulation& simulation = loaded->simulation;
    if (!*hero || !simulation.actors()[**hero].is(ControllerType::Role::Player))
        return fileError(call.positional(0), "the level has no entity that is driven by input");

    const QString out = call.arguments.value("out");
    if (const auto allowed = loaded->inputs.allow(out); !allowed)
        return allowed.error();

    const ReachResult result = reach(simulation, loaded->start, **hero, *target, {.frames = *frames});
    const std::string_view outcome = ReachResult::kOutcomeNames[static_cast<std::size_t>(result.outcome)];
    Object answer{{"result", outcome}, {"searched", result.frames}};
    std::string text = concat(outcome, "\n");
    if (result.outcome == ReachResult::Outcome::Reached) {
        State end = loaded->start;
        simulation.expectRest(end, result.inputs);
        while (end.frame < result.inputs.size())
            simulation.step(end, result.inputs.at(end.frame));
        const Replay proof{loaded->replay.fps,
                           result.inputs,
                           loaded->replay.start,
                           {{simulation.actors()[**hero].entity->name, PartialState::outcome(end.entities[**hero])}}};
        if (const auto saved = call.arguments.isSet("out")
                                   ? writeReplayFile(out, proof, loaded->inputs, call.catalog.rules)
                                   : Result<>();
            !saved)
            return saved.error();

        Array jumps;
        text = concat("reached in ", end.frame, " frames\n");
        for (const JumpSlack& jump : result.jumps) {
            jumps.emplace_back(Object{
                {"frame", jump.frame}, {"slack", jump.frames()}, {"earlier", jump.earlier}, {"later", jump.later}});
            text += concat("The jump in frame ", jump.frame, " has ", jump.frames(), " frames of slack: ", jump.earlier,
                           " earlier, ", jump.later, " later.\n");
        }
        answer.append("frames", end.frame);
        answer.append("jumps", jumps);
    }
    call.print(answer, text);
    return result.outcome == ReachResult::Outcome::Reached ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

Command reachCommand()
{
    return {.name = "reach",
            .summary = "Search for a way to an entity without dying. Exits 0 only if there is one.",
            .positionals = {"FILE"},
            .options = {{"to", "An entity's name, or a cell as COLUMN,ROW.", "ENTITY"},
                        {"out", "Where to write the way as a replay.", "FILE"},
                        {"frames", "How many the search may simulate (6000000, or 500000 of a game).", "N"},
                        {"entity", "Who goes, if not the hero.", "NAME"},
                        {"replay", "Take the start and frame rate from this replay.", "FILE"}},
            .required = {"to"},
            .execute = findWay,
            .takesEngine = true,
            .takesGame = true};
}

} // namespace tilestep
