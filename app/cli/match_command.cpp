#include "command.h"
#include "judging.h"

#include <tilestep/analysis/recording/game_recording_json.h>
#include <tilestep/analysis/recording/match.h>
#include <tilestep/io/files.h>

namespace tilestep {
namespace {

Object matchToValue(const Match& match, const Baseline& baseline)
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
    for (const Match::Fault& fault : match.faults)
        findings.emplace_back(findingToValue(fault.finding, match.entity, fault.count, fault.mostPixels));
    return {{"entity", match.entity},
            {"frames", match.frames},
            {"evidence", Match::kEvidenceNames[static_cast<std::size_t>(match.evidence)]},
            {"matches", matching},
            {"resolvers", resolvers},
            {"findings", findings},
            {"in_baseline", baseline.covered()}};
}

std::string matchToText(const Match& match, const Baseline& baseline)
{
    std::string text = match.basis() + '\n';
    for (const Match::Candidate& candidate : match.candidates)
        text += candidate.text() + '\n';
    for (const Match::Fault& fault : match.faults)
        text += fault.text() + '\n';
    if (match.faults.empty())
        text += baseline.covered() == 0 ? "The detectors find nothing wrong.\n" : "The detectors find nothing new.\n";
    return text + baseline.summary();
}

Result<ExitStatus> matchGame(const Invocation& call)
{
    const std::filesystem::path path = toPath(call.arguments.value("recording"));
    const auto judging = detectorOptionsFrom(call);
    auto baseline = judging ? Baseline::from(call) : judging.error();
    const auto loaded = baseline ? call.level() : baseline.error();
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

    auto match = matchRecording({std::move(*recording), call.catalog.rules}, loaded->level,
                                call.arguments.value("entity").toStdString(), always, *judging);
    if (!match)
        return inFile(path, match.error());
    std::erase_if(match->faults,
                  [&](const Match::Fault& fault) { return baseline->covers(fault.finding, match->entity); });
    call.print(matchToValue(*match, *baseline), matchToText(*match, *baseline));
    return match->faults.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

Command matchCommand()
{
    return {.name = "match",
            .summary = "Say which resolvers a game's recording matches, and what is wrong in it.",
            .positionals = {"FILE"},
            .options =
                QList<QCommandLineOption>{
                    {"recording", "A JSON line of boxes for each frame. Exits 1 if it has faults.", "FILE"},
                    {"replay", "The keys that were held, if the recording lacks them.", "FILE"},
                    {"entity", "The entity to judge, if not the hero.", "NAME"}}
                + judgingOptions(),
            .required = {"recording"},
            .execute = matchGame};
}

} // namespace tilestep
