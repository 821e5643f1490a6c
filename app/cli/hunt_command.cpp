#include "command.h"
#include "formats/references.h"
#include "judging.h"
#include "signals.h"

#include <tilestep/analysis/detect/finding_groups.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/replay_json.h>

#include <QDir>
#include <QRegularExpression>

namespace tilestep {
namespace {

/// Whether a file has a finding's name and is, to the byte, what a hunt would have written. The shards that run beside
/// this one see to their own.
bool isEarlierFinding(const QFileInfo& file, const HuntOptions& options, const Rules& rules)
{
    static const QRegularExpression kName(R"(^(?:s(\d+)-)?\d+-(\w+)\.replay\.json$)");
    const auto name = kName.match(file.fileName());
    if (std::ranges::count(Finding::kKindNames, name.captured(2).toStdString()) == 0)
        return false;
    if (const int shard = name.captured(1).toInt();
        name.hasCaptured(1) && options.shards > 1 && shard != options.shard && shard < options.shards)
        return false;
    const auto bytes = readBytes(file.filePath());
    const auto replay = bytes ? replayFromJson(*bytes, rules) : bytes.error();
    return replay
           && *bytes == replayToJson({.fps = replay->fps, .inputs = replay->inputs, .start = replay->start}, rules);
}

/// Writes a replay for each finding, with the start and frame rate of `base`, and returns their paths. They take the
/// place of what an earlier hunt left in the folder. The inputs, other shards' findings and the user's own files stay.
Result<QStringList> writeFindings(const QDir& folder, const HuntResult& result, const HuntOptions& options,
                                  const Replay& base, const InputFiles& inputs, const Rules& rules)
{
    QStringList earlier;
    for (const QFileInfo& file : folder.entryInfoList(QDir::Files | QDir::NoSymLinks)) {
        if (isEarlierFinding(file, options, rules))
            earlier << folder.filePath(file.fileName());
    }

    QStringList paths;
    const std::string shard = options.shards > 1 ? concat("s", options.shard, "-") : "";
    for (int number = 1; paths.size() < std::ssize(result.findings); ++number) {
        const std::string_view kind = result.findings[paths.size()].finding.kindName();
        const QString path = folder.filePath(toQt(concat(shard, number, "-", kind, ".replay.json")));
        if (const auto allowed = inputs.allow(path); !allowed)
            return allowed.error();
        if (earlier.removeOne(path) || !QFileInfo(path).isFile())
            paths << path;
    }
    for (qsizetype index = 0; index < paths.size(); ++index) {
        const Replay replay{.fps = base.fps, .inputs = result.findings[index].inputs, .start = base.start};
        if (const auto written = writeReplayFile(paths[index], replay, inputs, rules); !written)
            return written.error();
    }
    for (const QString& path : earlier) {
        if (inputs.allow(path) && !QFile::remove(path))
            return fileError(path, "this finding of an earlier hunt cannot be removed");
    }
    return paths;
}

Result<HuntOptions> huntOptionsFrom(const Invocation& call)
{
    HuntOptions options;
    const auto frames = call.number("frames", static_cast<int>(options.frames), 0, INT32_MAX);
    const auto seed = frames ? call.number("seed", 1, 0, INT32_MAX) : frames;
    const auto threads = seed ? call.number("threads", 0, 1, 1024) : seed;
    if (!threads)
        return threads.error();
    const auto judging = detectorOptionsFrom(call);
    if (!judging)
        return judging.error();
    options = {.frames = *frames,
               .seed = static_cast<std::uint64_t>(*seed),
               .threads = *threads,
               .shrinks = !call.arguments.isSet("no-shrink"),
               .judging = *judging};
    const auto shard = readShard(call, options);
    return shard ? Result(options) : shard.error();
}

/// Hunts, and tells of each finding on standard error as it comes. If the game or engine fails, what had been found
/// by then is in the result, and `failure` says why.
HuntResult huntAloud(const Invocation& call, const LoadedRun& run, HuntOptions options, std::optional<Error>& failure)
{
    HuntResult soFar;
    options.onFound = [&](const HuntFinding& hunted) {
        soFar.findings.push_back(hunted);
        call.err << "Found " << findingToText(hunted.finding, subjectOf(hunted.finding, run.simulation), 1, 0) << '\n'
                 << std::flush;
    };
    options.onShrinking = [&](std::size_t done, std::size_t all) {
        call.err << (done == 0 ? "Shrinking the replays. Ctrl+C keeps them as they are.\n"
                               : concat("Shrunk ", done, " of ", all, ".\n"))
                 << std::flush;
    };
    try {
        return hunt(run.simulation, run.start, options);
    } catch (const EngineFailure& thrown) {
        failure = Error{.cause = thrown.what()};
        return soFar;
    }
}

void printHunt(const Invocation& call, const LoadedRun& run, const HuntResult& result, const QStringList& paths,
               const Baseline& baseline)
{
    Array findings;
    std::string text = concat("Hunted ", result.frames, " frames: ", result.findings.size(),
                              result.findings.size() == 1 ? " finding.\n" : " findings.\n");
    for (const HuntFinding& hunted : result.findings) {
        const std::string entity = subjectOf(hunted.finding, run.simulation);
        const std::string path = paths.at(std::ssize(findings)).toStdString();
        findings.emplace_back(
            merged(findingToValue(hunted, run.simulation), {{"minimal", hunted.minimal}, {"replay", path}}));
        text += concat(findingToText(hunted.finding, entity, hunted.count, hunted.mostPixels), " ", path, "\n");
    }
    if (result.unlisted > 0)
        text += concat(result.unlisted, " more, with further causes, are not listed.\n");
    Object answer{{"frames", result.frames},
                  {"findings", findings},
                  {"unlisted", result.unlisted},
                  {"in_baseline", baseline.covered()}};
    const std::vector<std::string> missed = result.roomsNotEntered(run.simulation);
    if (run.simulation.spansRooms())
        answer.append("not_entered", Value::arrayOf(missed));
    if (!missed.empty())
        text += concat("It did not get into ", commaList(missed), ".\n");
    call.print(answer, text + baseline.summary());
    call.out.flush();
}

Result<ExitStatus> huntLevel(const Invocation& call)
{
    auto options = huntOptionsFrom(call);
    auto baseline = options ? Baseline::from(call) : options.error();
    const auto loaded = baseline ? call.run(Invocation::Purpose::Judging) : baseline.error();
    if (!loaded)
        return loaded.error();
    const QDir folder(call.arguments.value("out"));
    if (!folder.mkpath("."))
        return fileError(folder.path(), "the folder cannot be made");

    const Interruption interruption;
    options->keepGoing = [&](double) { return !interruption.isAsked(); };
    options->isWanted = [&](const Finding& finding) {
        return !baseline->covers(finding, entityOf(finding, loaded->simulation));
    };
    std::optional<Error> failure;
    const HuntResult result = huntAloud(call, *loaded, *options, failure);
    if (failure && result.findings.empty())
        return *failure;
    const auto paths = writeFindings(folder, result, *options, loaded->replay, loaded->inputs, call.catalog.rules);
    if (!paths)
        return paths.error();
    if (failure) {
        call.err << "The replays of what was found are in " << folder.path().toStdString() << ".\n" << std::flush;
        return *failure;
    }
    printHunt(call, *loaded, result, *paths, *baseline);
    return result.findings.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

Command huntCommand()
{
    return {.name = "hunt",
            .summary = "Play with generated inputs and judge every move. Exits 1 on findings.",
            .positionals = {"FILE"},
            .options = QList<QCommandLineOption>{{"out", "The folder for each finding's replay.", "DIR"},
                                                 {"frames", "How many to play, across all shards (1000000).", "N"},
                                                 {"seed", "The same seed gives the same findings (1).", "N"},
                                                 {"shard", "Do one of N shares of the hunt.", "I/N"},
                                                 {"threads", "How many to use (one for each core).", "N"},
                                                 {"no-shrink", "Leave each replay as the hunt played it."},
                                                 {"replay", "Take the start and frame rate from this replay.", "FILE"},
                                                 heroOfGameOption()}
                       + judgingOptions(),
            .required = {"out"},
            .execute = huntLevel,
            .takesEngine = true,
            .takesGame = true};
}

} // namespace tilestep
