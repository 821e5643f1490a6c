#include "command.h"

#include <tilestep/io/files.h>
#include <tilestep/io/replay_json.h>
#include <tilestep/sim/overlaps.h>

namespace tilestep {
namespace {

Result<ExitStatus> runReplay(const Invocation& call)
{
    const auto loaded = call.run();
    if (!loaded)
        return loaded.error();
    const auto& [simulation, replay, start, inputs] = *loaded;
    const bool everyFrame = !call.arguments.isSet("final");

    State state = start;
    FrameReport report;
    simulation.expectRest(state, replay.inputs);
    while (state.frame < replay.inputs.size()) {
        if (everyFrame)
            call.out << reportedFrameToJson(simulation, state, report) << '\n';
        const bool printed = everyFrame || state.frame + 1 == replay.inputs.size();
        simulation.step(state, replay.inputs.at(state.frame), printed ? &report : nullptr);
        if (report.omitsHits)
            return inFile(toPath(call.positional(0)), tooManyOverlapsIn(state.frame));
    }
    call.out << reportedFrameToJson(simulation, state, report) << '\n';

    const std::vector<std::string> unmet = unmetExpectations(simulation, state, replay.expect);
    if (unmet.empty())
        return ExitStatus::Fine;
    call.err << call.arguments.value("replay").toStdString() << ": frame " << state.frame << " is not as expected\n";
    for (const std::string& difference : unmet)
        call.err << "  " << difference << '\n';
    return ExitStatus::Findings;
}

} // namespace

Command runCommand()
{
    return {.name = "run",
            .summary = "Play a replay and print a JSON line for each frame.",
            .positionals = {"FILE"},
            .options = {{"replay", "The replay to play. Exits 1 if its expectations fail.", "FILE"},
                        {"final", "Print only the last frame."},
                        heroOfGameOption()},
            .required = {"replay"},
            .execute = runReplay,
            .takesEngine = true,
            .takesGame = true};
}

} // namespace tilestep
