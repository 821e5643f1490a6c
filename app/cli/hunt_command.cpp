#include "command.h"
#include "findings_folder.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>
#include <tilestep/trace/sentences.h>

#include <QDir>
#include <QRegularExpression>

#include <ostream>

namespace tilestep {
namespace {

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
    call.out << (call.arguments.isSet("json")
                     ? toJsonLine(
                           Object{{"frames", result.frames}, {"findings", findings}, {"unlisted", result.unlisted}})
                           + '\n'
                     : text);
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
