#include "findings_folder.h"

#include "formats/level_file.h"
#include "formats/references.h"
#include "formats/strings.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/replay_json.h>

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

} // namespace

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

} // namespace tilestep
