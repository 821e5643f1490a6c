#include "command.h"

#include <tilestep/analysis/level_check.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

namespace tilestep {
namespace {

Result<ExitStatus> checkFiles(const Invocation& call)
{
    Array findings;
    Array warnings;
    std::string text;
    for (int index = 0; index < call.arguments.positionalArguments().size(); ++index) {
        const QString path = call.positional(index);
        const auto loaded = call.level(index);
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
        for (const std::string& warning : loaded->warnings) {
            if (!doubt || warning != doubt->message)
                warnings.emplace_back(Object{{"message", warning}, {"file", path.toStdString()}});
        }
        for (const Problem& problem : checkLevel(*Simulation::create(loaded->level, 60, call.catalog.rules)))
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
