#include "command.h"

#include <tilestep/analysis/recording/game_recording_json.h>
#include <tilestep/analysis/recording/match.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>

namespace tilestep {
namespace {

Object matchToValue(const Match& match)
{
    Array matching;
    Array resolvers;
    for (const Match::Candidate& candidate : match.candidates) {
        Object entry{{"resolver", candidate.resolver}, {"first_difference", Value()}};
        if (candidate.firstDifference) {
            entry.set("first_difference", *candidate.firstDifference);
            entry.append("recorded", candidate.recorded);
            entry.append("resolved", candidate.resolved);
            entry.append("reason", candidate.reason);
        } else {
            matching.emplace_back(candidate.resolver);
        }
        resolvers.emplace_back(std::move(entry));
    }
    Array findings;
    for (const Finding& finding : match.findings)
        findings.emplace_back(Object{{"kind", finding.kindName()},
                                     {"entity", match.entity},
                                     {"frame", finding.frame},
                                     {"at", finding.at},
                                     {"message", finding.message}});
    return {{"entity", match.entity},
            {"frames", match.frames},
            {"evidence", Match::kEvidenceNames[static_cast<std::size_t>(match.evidence)]},
            {"matches", matching},
            {"resolvers", resolvers},
            {"findings", findings}};
}

std::string matchToText(const Match& match)
{
    std::string text = match.basis() + '\n';
    for (const Match::Candidate& candidate : match.candidates)
        text += candidate.text() + '\n';
    for (const Finding& finding : match.findings)
        text += concat("Frame ", finding.frame, ", ", finding.kindName(), ": ", finding.message, "\n");
    return match.findings.empty() ? text + "The detectors find nothing wrong.\n" : text;
}

Result<ExitStatus> matchGame(const Invocation& call)
{
    const std::filesystem::path path = toPath(call.arguments.value("recording"));
    const auto loaded = call.level();
    auto recording = loaded ? loadGameRecording(path, call.catalog.rules) : loaded.error();
    if (!recording)
        return recording.error();
    call.warn(call.arguments.value("recording"), recording->warnings);
    if (call.arguments.isSet("replay")) {
        const auto replay = call.replay();
        if (!replay)
            return replay.error();
        InputTrack inputs = replay->inputs.slice(0, std::min(replay->inputs.size(), recording->inputs.size()));
        inputs.append({}, recording->inputs.size() - inputs.size());
        recording->inputs = std::move(inputs);
        recording->fps = replay->fps;
        recording->hasInputs = true;
    }

    const auto match = matchRecording({std::move(*recording), call.catalog.rules}, loaded->level,
                                      call.arguments.value("entity").toStdString());
    if (!match)
        return inFile(path, match.error());
    call.print(matchToValue(*match), matchToText(*match));
    return match->findings.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

Command matchCommand()
{
    return {.name = "match",
            .summary = "Say which resolvers a game's recording matches, and what is wrong in it.",
            .positionals = {"FILE"},
            .options = {{"recording", "A JSON line of boxes for each frame. Exits 1 if it has faults.", "FILE"},
                        {"replay", "The keys that were held, if the recording lacks them.", "FILE"},
                        {"entity", "The entity to judge, if not the hero.", "NAME"}},
            .required = {"recording"},
            .execute = matchGame};
}

} // namespace tilestep
