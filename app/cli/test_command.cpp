#include "command.h"
#include "formats/output_files.h"
#include "judging.h"
#include "session/tests/project_test.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>
#include <tilestep/io/replay_json.h>

#include <QFileInfo>
#include <QXmlStreamWriter>

namespace tilestep {
namespace {

using TestsRun = std::vector<std::pair<ProjectTest, TestOutcome>>;

/// A level alone is tested as a project of one room.
Result<OpenedProject> projectToTest(const Invocation& call)
{
    auto project = call.project();
    if (!project || *project)
        return project ? Result(**std::move(project)) : project.error();
    const auto level = call.level();
    if (!level)
        return level.error();
    return OpenedProject{
        {{Room{.name = QFileInfo(call.positional(0)).completeBaseName().toStdString(), .level = level->level}}},
        ProjectLink()};
}

std::string progressLine(const ProjectTest& test, const TestOutcome& outcome, std::size_t number, std::size_t count)
{
    std::string text = concat("[", number, "/", count, "] ", outcome.passes() ? "pass " : "FAIL ", test.name(),
                              outcome.passes() ? ": " + outcome.summary : "", "\n");
    for (const TestOutcome::Failure& failure : outcome.failures)
        text += concat("    ", failure.message, "\n");
    return text;
}

std::ptrdiff_t countFailed(const TestsRun& tests)
{
    return std::ranges::count_if(tests, [](const auto& run) { return !run.second.passes(); });
}

std::string junitOf(const QString& suite, const TestsRun& tests)
{
    const auto asXml = [](const std::string& words) {
        QString text = toQt(words);
        dropWhatXmlForbids(text);
        return text;
    };
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    for (const char* element : {"testsuites", "testsuite"}) {
        xml.writeStartElement(element);
        xml.writeAttribute("name", asXml(suite.toStdString()));
        xml.writeAttribute("tests", QString::number(tests.size()));
        xml.writeAttribute("failures", QString::number(countFailed(tests)));
    }
    for (const auto& [test, outcome] : tests) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("name", asXml(test.name()));
        xml.writeAttribute("classname", asXml(concat(suite.toStdString(), ".", test.kindName())));
        xml.writeAttribute("time", QString::number(outcome.seconds, 'f', 3));
        if (!outcome.passes()) {
            xml.writeStartElement("failure");
            xml.writeAttribute("message", asXml(outcome.failures.front().message));
            for (const TestOutcome::Failure& failure : outcome.failures)
                xml.writeCharacters(asXml(failure.message + '\n'));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

Object testsToValue(const Simulation& simulation, const TestsRun& tests)
{
    Array entries;
    Array findings;
    for (const auto& [test, outcome] : tests) {
        Array failures;
        for (const TestOutcome::Failure& failure : outcome.failures) {
            Object entry{{"message", failure.message}};
            if (failure.room)
                entry.append("level", (*simulation.project())[*failure.room].name);
            if (failure.area)
                entry.append("area", toValue(*failure.area));
            if (failure.replay) {
                entry.append("frame", failure.replay->inputs.size());
                entry.append("replay", parseJson(replayToJson(*failure.replay, simulation.rules()))->root);
            }
            if (failure.hunted)
                findings.emplace_back(findingToValue(*failure.hunted, simulation));
            failures.emplace_back(std::move(entry));
        }
        entries.emplace_back(Object{{"name", test.name()},
                                    {"kind", test.kindName()},
                                    {"passed", outcome.passes()},
                                    {"failures", std::move(failures)}});
    }
    return {{"passed", std::ssize(tests) - countFailed(tests)},
            {"failed", countFailed(tests)},
            {"tests", std::move(entries)},
            {"findings", std::move(findings)}};
}

Result<ExitStatus> testProject(const Invocation& call)
{
    const auto judging = detectorOptionsFrom(call);
    auto baseline = judging ? Baseline::from(call) : judging.error();
    if (!baseline)
        return baseline.error();
    TestOptions options{
        .readReplay = [&](const std::string& file) { return readReplayFile(toQt(file), call.catalog.rules); },
        .hunting = {.judging = *judging}};
    const auto shard = readShard(call, options.hunting);
    const auto opened = shard ? projectToTest(call) : shard.error();
    const auto simulation = opened ? Simulation::ofProject(opened->project, 60, call.catalog.rules) : opened.error();
    if (!simulation)
        return simulation.error();
    options.hunting.isWanted = [&](const Finding& finding) {
        return !baseline->covers(finding, entityOf(finding, *simulation));
    };

    InputFiles inputs = opened->link.inputs();
    inputs.add(InputFiles::Kind::Level, call.positional(0));
    for (const std::string& replay : opened->project.tests.replays)
        inputs.add(InputFiles::Kind::Replay, toQt(replay));
    const QString junit = call.arguments.value("junit");
    if (const auto allowed = inputs.allow(junit); !allowed)
        return allowed.error();

    // The tests are dealt out in turn, and every shard takes its share of the hunt.
    TestsRun tests;
    for (int index = 0; const ProjectTest& test : testsOf(opened->project)) {
        if (index++ % options.hunting.shards == options.hunting.shard || test.kind == ProjectTest::Kind::Hunt)
            tests.emplace_back(test, TestOutcome());
    }
    call.printWarnings();
    std::ostream& progress = call.arguments.isSet("json") ? call.err : call.out;
    for (std::size_t number = 0; auto& [test, outcome] : tests) {
        outcome = runTest(*simulation, test, options);
        progress << progressLine(test, outcome, ++number, tests.size()) << std::flush;
    }

    const QString suite = QFileInfo(call.positional(0)).completeBaseName();
    if (const auto written = junit.isEmpty() ? Result<>() : OutputFiles(junit, inputs).commit(junitOf(suite, tests));
        !written)
        return written.error();
    const std::ptrdiff_t failed = countFailed(tests);
    call.print(merged(testsToValue(*simulation, tests), {{"in_baseline", baseline->covered()}}),
               concat(std::ssize(tests) - failed, " passed, ", failed, " failed.\n", baseline->summary()));
    return failed == 0 ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

Command testCommand()
{
    return {.name = "test",
            .summary = "Check every room of a project, and run its tests. Exits 1 if any fails.",
            .positionals = {"FILE"},
            .options = QList<QCommandLineOption>{{"junit", "Also write the outcomes as JUnit XML.", "FILE"},
                                                 {"shard", "Do one of N shares of the tests.", "I/N"}}
                       + judgingOptions(),
            .execute = testProject};
}

} // namespace tilestep
