#include "command.h"
#include "formats/import/hero.h"

#include <tilestep/analysis/level_check.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

namespace tilestep {
namespace {

/// Takes out the gaps that are narrow only for a hero whose size is a guess, and returns a sentence about them.
std::optional<std::string> takeGuessedGaps(std::vector<Problem>& problems, const OpenedLevel& opened,
                                           const Rules& rules)
{
    const Entity* hero = findHero(opened.level, rules);
    if (!hero || opened.guessedHeroSize != hero->box.size()
        || std::erase_if(problems, [](const Problem& problem) { return problem.kind == "narrow_gap"; }) == 0)
        return std::nullopt;
    return concat("Some gaps are too small for a hero of ", hero->box.w, " by ", hero->box.h,
                  " pixels, which is only the size of its marker. Give it its true size in the window.");
}

/// What `check` has to say, as JSON and as text.
struct CheckReport {
    Array findings;
    Array warnings;
    std::string text;

    void add(const std::string& file, const Problem& problem, const Object& more = {})
    {
        findings.emplace_back(merged(
            {{"kind", problem.kind}, {"message", problem.message}, {"file", file}, {"area", toValue(problem.area)}},
            more));
        text += concat(file, ": ", problem.kind, ": ", problem.message, "\n");
    }
    void warn(const QString& file, const std::string& warning)
    {
        warnings.emplace_back(Object{{"message", warning}, {"file", file.toStdString()}});
    }
};

Result<> checkOneLevel(const Invocation& call, int index, CheckReport& report)
{
    const QString path = call.positional(index);
    auto loaded = call.level(index);
    if (!loaded)
        return loaded.error();

    // Here a guess that does not play is a finding, and so no warning.
    const std::optional<ImportDoubt>& doubt = loaded->doubt;
    if (doubt) {
        report.add(path.toStdString(), {doubt->kind, doubt->message, doubt->area},
                   {{"flags", Value::arrayOf(doubt->flags)}});
        std::erase_if(call.warnings, [&](const std::string& warning) { return warning.ends_with(doubt->message); });
    }
    std::vector<Problem> problems = checkLevel(*Simulation::create(loaded->level, 60, call.catalog.rules));
    if (const auto gaps = takeGuessedGaps(problems, *loaded, call.catalog.rules)) {
        call.warn(path, {*gaps});
        loaded->warnings.push_back(*gaps);
    }
    for (const std::string& warning : loaded->warnings) {
        if (!doubt || warning != doubt->message)
            report.warn(path, warning);
    }
    for (const Problem& problem : problems)
        report.add(path.toStdString(), problem);
    return {};
}

void checkRooms(const Invocation& call, const QString& path, const OpenedProject& opened, CheckReport& report)
{
    const Project& project = opened.project;
    const Simulation simulation = *Simulation::ofProject(project, 60, call.catalog.rules);
    const OpenedLevel* start = opened.link.importOf(project[project.start]);
    for (const std::string& warning : opened.warnings)
        report.warn(path, warning);
    std::optional<std::string> gaps;
    for (int index = 0; index < project.size(); ++index) {
        const Room& room = project[index];
        std::vector<Problem> problems = room.failure ? std::vector<Problem>{{"unreadable", room.failure->message()}}
                                                     : checkLevel(simulation.inRoom(index));
        if (const auto guessed = start ? takeGuessedGaps(problems, *start, call.catalog.rules) : std::nullopt)
            gaps = guessed;
        for (Problem& problem : problems) {
            problem.message = concat("In ", room.name, ": ", problem.message);
            report.add(path.toStdString(), problem, {{"level", room.name}});
        }
    }
    if (gaps) {
        call.warn(path, {*gaps});
        report.warn(path, *gaps);
    }
}

Result<ExitStatus> checkFiles(const Invocation& call)
{
    CheckReport report;
    for (int index = 0; index < call.arguments.positionalArguments().size(); ++index) {
        const auto project = call.project(index);
        if (const auto checked = !project   ? project.error()
                                 : *project ? Result<>()
                                            : checkOneLevel(call, index, report);
            !checked)
            return checked.error();
        if (*project)
            checkRooms(call, call.positional(index), **project, report);
    }
    Object answer{{"findings", report.findings}};
    if (!report.warnings.empty())
        answer.append("warnings", report.warnings);
    call.printWarnings();
    call.print(answer, report.text.empty() ? "No problems.\n" : report.text);
    return report.findings.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

Command checkCommand()
{
    return {.name = "check",
            .summary = "List a level's problems without running it. Exits 1 if there are any.",
            .positionals = {"FILE..."},
            .execute = checkFiles};
}

} // namespace tilestep
