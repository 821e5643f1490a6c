#include "command.h"
#include "formats/references.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/replay_json.h>
#include <tilestep/trace/sentences.h>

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
    options = {.frames = *frames,
               .seed = static_cast<std::uint64_t>(*seed),
               .threads = *threads,
               .shrinks = !call.arguments.isSet("no-shrink")};
    if (!call.arguments.isSet("shard"))
        return options;

    // Shard N of N is shard 0, so jobs may be numbered from 0 or from 1.
    const auto match = QRegularExpression(R"(^(\d{1,6})/([1-9]\d{0,5})$)").match(call.arguments.value("shard"));
    if (!match.hasMatch() || match.captured(1).toInt() > match.captured(2).toInt())
        return Error{.place = "--shard", .cause = "expected I/N with I at most N, such as 2/4"};
    options.shards = match.captured(2).toInt();
    options.shard = match.captured(1).toInt() % options.shards;
    return options;
}

Result<ExitStatus> huntLevel(const Invocation& call)
{
    const auto options = huntOptionsFrom(call);
    const auto loaded = options ? call.run() : options.error();
    if (!loaded)
        return loaded.error();
    const QDir folder(call.arguments.value("out"));
    if (!folder.mkpath("."))
        return fileError(folder.path(), "the folder cannot be made");

    const HuntResult result = hunt(loaded->simulation, loaded->start, *options);
    const auto paths = writeFindings(folder, result, *options, loaded->replay, loaded->inputs, call.catalog.rules);
    if (!paths)
        return paths.error();

    Array findings;
    std::string text = concat("Hunted ", result.frames, " frames: ", result.findings.size(), " findings.\n");
    for (const auto& [finding, inputs, count, minimal] : result.findings) {
        const std::string& entity = loaded->simulation.actors()[finding.entity].entity->name;
        const QString& path = paths->at(std::ssize(findings));
        findings.emplace_back(Object{{"kind", finding.kindName()},
                                     {"entity", entity},
                                     {"frame", finding.frame},
                                     {"at", finding.at},
                                     {"message", finding.message},
                                     {"count", count},
                                     {"minimal", minimal},
                                     {"replay", path.toStdString()}});
        text += concat(finding.kindName(), ": ", entity, " at ", textOf(finding.at), " in frame ", finding.frame, ". ",
                       finding.message, " ", path.toStdString(), "\n");
    }
    if (result.unlisted > 0)
        text += concat(result.unlisted, " more, in further places, are not listed.\n");
    call.print({{"frames", result.frames}, {"findings", findings}, {"unlisted", result.unlisted}}, text);
    return findings.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

Command huntCommand()
{
    return {.name = "hunt",
            .summary = "Play with generated inputs and judge every move. Exits 1 on findings.",
            .positionals = {"FILE"},
            .options = {{"out", "The folder for each finding's replay.", "DIR"},
                        {"frames", "How many to play, across all shards (1000000).", "N"},
                        {"seed", "The same seed gives the same findings (1).", "N"},
                        {"shard", "Do one of N shares of the hunt.", "I/N"},
                        {"threads", "How many to use (one for each core).", "N"},
                        {"no-shrink", "Leave each replay as the hunt played it."},
                        {"replay", "Take the start and frame rate from this replay.", "FILE"}},
            .required = {"out"},
            .execute = huntLevel,
            .takesEngine = true};
}

} // namespace tilestep
