#include "judging.h"

#include <tilestep/analysis/detect/finding_groups.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>
#include <tilestep/trace/sentences.h>

#include <QRegularExpression>

namespace tilestep {

QList<QCommandLineOption> judgingOptions()
{
    return {{"tolerance", "Smaller gaps and depths are no finding (the adapter's own, or 1e-6).", "PX"},
            {"ignore", "Leave out these kinds of finding, such as jitter,not_flush.", "KINDS"},
            {"baseline", "The --json of an earlier run: report only the findings that it lacks.", "FILE"}};
}

Result<DetectorOptions> detectorOptionsFrom(const Invocation& call)
{
    DetectorOptions options;
    if (call.arguments.isSet("tolerance")) {
        const QString given = call.arguments.value("tolerance");
        bool isNumber = false;
        options.tolerance = given.toDouble(&isNumber);
        if (!isNumber || !std::isfinite(*options.tolerance) || *options.tolerance < 0
            || *options.tolerance > limits::kPixelsPerSide)
            return Error{.place = "--tolerance",
                         .cause = concat("expected pixels from 0 to ", limits::kPixelsPerSide, ", found \"",
                                         given.toStdString(), "\"")};
    }
    for (const QString& word : call.arguments.values("ignore").join(',').split(',', Qt::SkipEmptyParts)) {
        const std::string name = word.trimmed().replace('-', '_').toStdString();
        const auto kind = std::ranges::find(Finding::kKindNames, name) - Finding::kKindNames.begin();
        if (kind == std::ssize(Finding::kKindNames))
            return Error{.place = "--ignore",
                         .cause =
                             concat("expected some of ", commaList(Finding::kKindNames), ", found \"", name, "\"")};
        options.ignored.insert(static_cast<Finding::Kind>(kind));
    }
    return options;
}

Result<> readShard(const Invocation& call, HuntOptions& options)
{
    if (!call.arguments.isSet("shard"))
        return {};
    // Shard N of N is shard 0, so jobs may be numbered from 0 or from 1.
    const auto match = QRegularExpression(R"(^(\d{1,6})/([1-9]\d{0,5})$)").match(call.arguments.value("shard"));
    if (!match.hasMatch() || match.captured(1).toInt() > match.captured(2).toInt())
        return Error{.place = "--shard", .cause = "expected I/N with I at most N, such as 2/4"};
    options.shards = match.captured(2).toInt();
    options.shard = match.captured(1).toInt() % options.shards;
    return {};
}

std::string entityOf(const Finding& finding, const Simulation& simulation)
{
    return simulation.inRoom(finding.room).actors()[finding.entity].entity->name;
}

Result<Baseline> Baseline::from(const Invocation& call)
{
    if (!call.arguments.isSet("baseline"))
        return Baseline();
    const std::filesystem::path path = toPath(call.arguments.value("baseline"));
    const auto text = readFile(path, opensAsJsonOrXml);
    const auto parsed = text ? parseJson(*text) : text.error();
    if (!parsed)
        return inFile(path, parsed.error());
    const auto baseline = guarded([&] {
        Baseline earlier;
        for (const Field& field : Members(Field(parsed->root)).require("findings").elements()) {
            Members finding(field);
            std::optional<std::string> cause; // without one, it stands for any
            finding.read("cause", cause);
            earlier.m_known.emplace(finding.require("kind").text(), finding.require("entity").text(), cause);
        }
        return earlier;
    });
    return baseline ? baseline : inFile(path, baseline.error());
}

bool Baseline::covers(const Finding& finding, const std::string& entity)
{
    const Key key{finding.kindName(), entity, finding.cause};
    if (!m_known.contains(key) && !m_known.contains(Key{finding.kindName(), entity, std::nullopt}))
        return false;
    m_covered.insert(key);
    return true;
}

std::string Baseline::summary() const
{
    return covered() == 0 ? "" : concat(covered(), covered() == 1 ? " more is" : " more are", " in the baseline.\n");
}

Object findingToValue(const Finding& finding, const std::string& entity, std::int64_t count, double mostPixels)
{
    return {
        {"kind", finding.kindName()}, {"entity", entity},       {"frame", finding.frame}, {"at", finding.at},
        {"message", finding.message}, {"cause", finding.cause}, {"count", count},         {"pixels", finding.pixels},
        {"most_pixels", mostPixels}};
}

Object findingToValue(const HuntFinding& hunted, const Simulation& simulation)
{
    Object value =
        findingToValue(hunted.finding, entityOf(hunted.finding, simulation), hunted.count, hunted.mostPixels);
    if (const Project* project = simulation.project())
        value.append("level", (*project)[hunted.finding.room].name);
    return value;
}

std::string findingToText(const Finding& finding, const std::string& entity, std::int64_t count, double mostPixels)
{
    return concat(finding.kindName(), ": ", entity, " at ", textOf(finding.at), " in frame ", finding.frame, ". ",
                  tellGroup(finding, count, mostPixels));
}

} // namespace tilestep
