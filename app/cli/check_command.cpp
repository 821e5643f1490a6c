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

Result<ExitStatus> checkFiles(const Invocation& call)
{
    Array findings;
    Array warnings;
    std::string text;
    for (int index = 0; index < call.arguments.positionalArguments().size(); ++index) {
        const QString path = call.positional(index);
        auto loaded = call.level(index);
        if (!loaded)
            return loaded.error();
        const auto add = [&](const std::string& kind, const std::string& message, const Box& area, const Object& more) {
            Object finding{{"kind", kind}, {"message", message}, {"file", path.toStdString()}, {"area", toValue(area)}};
            for (const auto& [key, value] : more)
                finding.append(key, value);
            findings.emplace_back(std::move(finding));
            text += concat(path.toStdString(), ": ", kind, ": ", message, "\n");
        };
        // Here a guess that does not play is a finding, and so no warning.
        const std::optional<ImportDoubt>& doubt = loaded->doubt;
        if (doubt) {
            add(doubt->kind, doubt->message, doubt->area, {{"flags", Value::arrayOf(doubt->flags)}});
            std::erase_if(call.warnings, [&](const std::string& warning) { return warning.ends_with(doubt->message); });
        }
        std::vector<Problem> problems = checkLevel(*Simulation::create(loaded->level, 60, call.catalog.rules));
        if (const auto gaps = takeGuessedGaps(problems, *loaded, call.catalog.rules)) {
            call.warn(path, {*gaps});
            loaded->warnings.push_back(*gaps);
        }
        for (const std::string& warning : loaded->warnings) {
            if (!doubt || warning != doubt->message)
                warnings.emplace_back(Object{{"message", warning}, {"file", path.toStdString()}});
        }
        for (const Problem& problem : problems)
            add(problem.kind, problem.message, problem.area, {});
    }
    Object answer{{"findings", findings}};
    if (!warnings.empty())
        answer.append("warnings", warnings);
    call.printWarnings();
    call.print(answer, text.empty() ? "No problems.\n" : text);
    return findings.empty() ? ExitStatus::Fine : ExitStatus::Findings;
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
